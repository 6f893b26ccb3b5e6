package search

// A batch plays 256 positions at once. It keeps them by region, so that one
// instruction takes a region in every position, and the cost of a step is
// shared between them all.
type batch struct {
	*graph
	now, next sheet
	idle      lanes // those that hold no position
	// Every other lane holds the regions below low, and none holds any from high
	// on, in both sheets. Only the regions between need work.
	low, high int
	cleared   []lanes // by colour: the lanes that have played its last move

	forks [maxEnding]fork
	only  []lanes // by colour: all lanes for the one being tried, and otherwise none
}

// reset prepares b for a graph, in the memory that it has.
func (b *batch) reset(g *graph) {
	b.graph = g
	b.now, b.next = zeroed(b.now, 64*g.words), zeroed(b.next, 64*g.words)
	b.cleared, b.only = zeroed(b.cleared, len(g.palette)), zeroed(b.only, len(g.palette))
}

// play takes the positions that were put in the first n lanes of b.now, and
// plays a detour in each: playing[c] holds the lanes that play colour c.
func (b *batch) play(n int, playing []lanes) {
	b.now.flip()
	used := firstLanes(n)
	b.idle = allLanes
	b.idle.andNot(&used)
	for c := range b.cleared {
		b.cleared[c] = b.idle
	}
	b.low, b.high = 0, b.regions
	b.narrow()
	gate(b.next, b.now, b.colour, playing)
	b.high = b.horizon[b.high]
	spread(b.now[b.low:b.high], b.now[b.low:], b.next, b.first[b.low:], b.edges)
	b.clearColours()
	copy(b.next, b.now)
}

// playAll plays every colour at once: the move of the relaxed game.
func (b *batch) playAll() {
	b.high = b.horizon[b.high]
	spread(b.next[b.low:b.high], b.now[b.low:], b.now, b.first[b.low:], b.edges)
	b.now, b.next = b.next, b.now
	b.clearColours()
}

// clearColours plays the last move of every colour that is wholly reached,
// which may bring other colours within reach in turn.
func (b *batch) clearColours() {
	for c, idle := 0, 0; idle < len(b.palette); c, idle = c+1, idle+1 {
		if c == len(b.palette) {
			c = 0
		}
		p := &b.palette[c]
		if int(p.members[len(p.members)-1]) < b.high && clearColour(b.now, &b.cleared[c], p.members, p.borders, b.low) {
			b.high = max(b.high, int(p.borders[len(p.borders)-1])+1)
			idle = 0
		}
	}
	b.narrow()
}

// narrow brings low and high as close as they can be.
func (b *batch) narrow() {
	for ; b.low < b.high && b.now[b.low].completes(&b.idle); b.low++ {
		b.next[b.low] = allLanes
	}
	for b.high > b.low && b.now[b.high-1].none() {
		b.high--
	}
}

// An outlook is how each lane of a batch fares in the relaxed game.
type outlook struct {
	won     lanes          // within the detours allowed
	detours [batchSize]int // that each of those needs at least
	counts  [64]lanes      // by lane; see area
	total   int
}

// relax plays the relaxed game in every lane, for at most so many detours, of which
// the last few, the ending, are real. With measure it finds their areas too.
func (b *batch) relax(o *outlook, allowed, ending int, measure bool) {
	open := allLanes
	open.andNot(&b.idle)
	o.won, o.total = lanes{}, 0
	if measure {
		clear(o.counts[:])
	}
	win := func(won lanes, detours int) {
		for i := range won.each {
			o.detours[i] = detours
		}
		o.won.or(&won)
		open.andNot(&won)
	}
	for detours := 0; ; detours++ {
		if b.high == b.regions {
			win(b.finished(open), detours)
		}
		if open.none() || detours == allowed {
			break
		}
		if allowed-detours <= ending {
			win(b.tryEndings(open, allowed-detours), detours+1)
			break
		}
		if measure {
			o.total += b.regions - b.low&^7
			tally(&o.counts, b.now[b.low&^7:(b.high+7)&^7])
		}
		b.playAll()
	}
	if measure {
		transpose(&o.counts)
	}
}

// area is the number of regions that a lane had yet to reach, summed over the
// steps of the relaxed game. It ranks positions far better than the number of
// steps does, as it sees progress towards every part of the board.
func (o *outlook) area(lane int) int { return o.total - int(o.counts[lane&63][lane>>6&3]) }

// zeroed returns n zero values, in the memory of s if they fit.
func zeroed[S ~[]E, E any](s S, n int) S {
	if cap(s) < n {
		return make(S, n)
	}
	clear(s[:n])
	return s[:n]
}
