package sat

import (
	"context"
	"slices"
)

// probe tries each open segment both ways, one guess deep, and keeps what the
// conflicts prove. Puzzles made for people mostly fall to this alone. The search
// would prove the same facts, but each would cost it every guess then in force.
func (s *Solver) probe(ctx context.Context) {
	const worthAnotherPass = 10 // new facts
	phases := slices.Clone(s.order.phases)
	s.impossible = s.impossible || s.propagate() != noConflict
	segments := slices.DeleteFunc(slices.Collect(s.grid.Segments()), s.settled)
	// A value that followed from a harmless guess is harmless too.
	harmless := make([]value, len(s.values))
	for known := -worthAnotherPass; len(s.trail) >= known+worthAnotherPass; {
		known = len(s.trail)
		for n, segment := range segments {
			if s.impossible || n%64 == 0 && ctx.Err() != nil {
				break
			}
			for _, val := range [...]value{yes, no} {
				if !s.impossible && !s.settled(segment) && harmless[segment]&val == 0 {
					s.try(variable(segment), val, harmless)
				}
			}
		}
		clear(harmless)
		segments = slices.DeleteFunc(segments, s.settled)
		slices.Reverse(segments) // so that facts spread both ways
	}
	s.order.phases = phases
}

func (s *Solver) settled(segment int) bool { return s.values[segment] != open }

func (s *Solver) try(v variable, val value, harmless []value) {
	s.newLevel()
	s.set(v, val, byGuess)
	if conflict := s.propagate(); conflict != noConflict {
		s.learn(conflict)
		s.impossible = s.propagate() != noConflict
		return
	}
	for _, l := range s.trail[s.levels[0].trail:] {
		harmless[l.variable()] |= l.value()
	}
	s.backtrack(0)
}
