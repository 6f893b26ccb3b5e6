package search

import "slices"

// The relaxed game flatters a position a little at every step, and a sweep grows
// about fivefold for each detour by which it is wrong. So its last steps are played
// for real: a lane wins only if some choice of one colour a step finishes the board.
// A real game that wins ends in such a choice, made from no more than the relaxed
// game has reached by then, so no winner is lost. Two real steps leave a third of the
// positions, and they are cheap, since only the far end of the board is left.

// maxEnding is the most detours that are played for real.
const maxEnding = 2

// endingFor returns how many detours are worth playing for real, in a layer of so
// many positions. The endings multiply with the colours, and cost as much for one
// lane as for a whole batch.
func endingFor(positions, colours int) int {
	switch {
	case positions < batchSize || colours > 12:
		return 0
	case colours > 6:
		return 1
	}
	return maxEnding
}

// A fork is the state of a batch from which each colour is tried.
type fork struct {
	now     sheet // from the first region that is still needed
	cleared []lanes
}

// tryEndings returns the lanes, of those that are open, that can win with at most so
// many real detours. It leaves the sheets in no useful state.
func (b *batch) tryEndings(open lanes, detours int) (won lanes) {
	low, high := b.low, b.horizon[b.high]
	// No region below near has a neighbour from low on.
	near, _ := slices.BinarySearch(b.horizon[1:low+1], low+1)
	f := &b.forks[detours-1]
	f.now, f.cleared = append(f.now[:0], b.now[near:b.regions]...), append(f.cleared[:0], b.cleared...)
	for c := 0; c < len(b.palette) && !open.none(); c++ {
		b.low, b.high, b.idle = low, high, allLanes
		b.idle.andNot(&open)
		for i := range b.cleared {
			b.cleared[i] = f.cleared[i]
			b.cleared[i].or(&b.idle)
		}
		b.only[c] = allLanes
		gate(b.next[near:], f.now, b.colour[near:], b.only)
		b.only[c] = lanes{}
		spread(b.now[low:b.regions], f.now[low-near:], b.next, b.first[low:], b.edges)
		b.clearColours()

		done := b.finished(open)
		if open.andNot(&done); detours > 1 {
			later := b.tryEndings(open, detours-1)
			open.andNot(&later)
			done.or(&later)
		}
		won.or(&done)
	}
	return won
}

// finished returns the lanes, of some, that have cleared every colour.
func (b *batch) finished(some lanes) lanes {
	for c := range b.cleared {
		some.and(&b.cleared[c])
	}
	return some
}
