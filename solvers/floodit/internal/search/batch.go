package search

// A batch plays 256 positions at once.
type batch struct {
	*graph
	now, next sheet
	low, high int
	finished  []lanes
}

func newBatch(g *graph) *batch {
	return &batch{graph: g, now: make(sheet, 64*g.words), next: make(sheet, 64*g.words), finished: make([]lanes, len(g.palette))}
}

func (b *batch) start(colours []lanes) {
	b.now.flip()
	b.low, b.high = 0, b.regions
	clear(b.finished)
	for r, c := range b.colour {
		b.next[r] = b.now[r]
		b.next[r].and(&colours[c])
	}
	spread(b.now[:b.regions], b.now, b.next, b.first, b.edges)
	b.finish()
	copy(b.next, b.now)
}

func (b *batch) relax() {
	low, high := b.low, b.horizon[b.high]
	spread(b.next[low:high], b.now[low:], b.now, b.first[low:], b.edges)
	b.now, b.next, b.high = b.next, b.now, high
	b.finish()
}

func (b *batch) finish() {
	for b.high > 0 && b.now[b.high-1].none() {
		b.high--
	}
	for c, idle := 0, 0; idle < len(b.palette); c, idle = c+1, idle+1 {
		if c == len(b.palette) {
			c = 0
		}
		p := &b.palette[c]
		ready := allLanes
		ready.andNot(&b.finished[c])
		for i := len(p.members) - 1; i >= 0 && !ready.none(); i-- {
			ready.and(&b.now[p.members[i]])
		}
		if ready.none() {
			continue
		}
		b.finished[c].or(&ready)
		for _, r := range p.borders {
			b.now[r].or(&ready)
			b.high = max(b.high, int(r)+1)
		}
		idle = 0
	}
	for ; b.low < b.high && b.now[b.low].all(); b.low++ {
		b.next[b.low] = allLanes
	}
}

func (b *batch) won() lanes {
	won := allLanes
	for c := range b.finished {
		won.and(&b.finished[c])
	}
	return won
}

func (b *batch) estimate() int {
	for r := range b.touched {
		b.now[r] = allLanes
	}
	b.high = b.touched
	b.finish()
	steps := 0
	for ; b.low < b.regions; steps++ {
		b.relax()
	}
	return steps
}
