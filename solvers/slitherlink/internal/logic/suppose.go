package logic

import (
	"context"
	"iter"
	"slices"
)

// A supposition is a mark that was found to break a rule.
type supposition struct {
	segment int
	state   state
	length  int // of its chain
}

// A depth limits how far a supposition is followed.
type depth struct {
	reach  int // steps to look at
	length int // steps that the chain may need, with the broken rule
}

var (
	// A short chain can be held in the head, and is told in full.
	short = depth{reach: 16, length: 4}
	long  = depth{reach: 200, length: 200}
)

// suppose marks an open segment, counts on from there, and takes it all back.
// If a rule broke within the depth, it returns the proof.
func (s *sheet) suppose(segment int, to state, d depth) *proof {
	first, marks, lines := len(s.steps), len(s.trail), s.paths.Len()
	s.begin(step{rule: given, at: segment})
	s.mark(segment, to)
	s.count(first + 1 + d.reach)

	var p *proof
	if s.broken {
		if chain, grounds := s.trace(len(s.steps)-1, first); len(chain)-1 <= d.length {
			p = &proof{grounds: grounds}
			for _, n := range chain {
				if n != first {
					p.chain = append(p.chain, s.steps[n])
				}
			}
		}
	}

	// What follows from a supposition that ran its course cannot break a rule either.
	harmless := !s.broken && s.counted == len(s.trail)
	for _, marked := range s.trail[marks:] {
		if harmless {
			s.harmless[marked] |= s.states[marked]
		}
		s.states[marked] = open
	}
	s.steps, s.trail, s.counted, s.solved, s.broken = s.steps[:first], s.trail[:marks], marks, false, false
	s.paths.Undo(lines)
	return p
}

// suppositions yields the marks that break a rule, in reading order.
func (s *sheet) suppositions(ctx context.Context, d depth) iter.Seq[supposition] {
	return func(yield func(supposition) bool) {
		clear(s.harmless)
		for n, segment := range s.segments {
			if s.finished() || n%256 == 0 && ctx.Err() != nil {
				return
			}
			for _, to := range [...]state{cross, line} {
				if s.states[segment] != open || s.harmless[segment]&to != 0 {
					continue
				}
				if p := s.suppose(segment, to, d); p != nil && !yield(supposition{segment, to, len(p.chain)}) {
					return
				}
			}
		}
	}
}

// shortestFirst returns all the marks that break a rule, by the length of the chain.
func (s *sheet) shortestFirst(ctx context.Context, d depth) []supposition {
	return slices.SortedStableFunc(s.suppositions(ctx, d), func(a, b supposition) int { return a.length - b.length })
}

// refute gives up to that many of the segments the opposite of what was supposed,
// and returns the suppositions that it did not reach. Each is followed afresh,
// since the marks have moved on.
func (s *sheet) refute(suppositions []supposition, d depth, most int) []supposition {
	for ; len(suppositions) > 0 && most > 0 && !s.finished(); suppositions = suppositions[1:] {
		next := suppositions[0]
		if s.states[next.segment] != open {
			continue
		}
		if p := s.suppose(next.segment, next.state, d); p != nil {
			s.begin(step{rule: supposed, at: next.segment, proof: p})
			s.mark(next.segment, next.state.opposite())
			s.count(unlimited)
			most--
		}
	}
	return suppositions
}

// supposeLong uses a long chain, and then lets simpler reasoning have its turn.
// A large board gets several, or each would cost a look at the whole of it.
func (s *sheet) supposeLong(ctx context.Context) {
	steps, most := len(s.steps), 1+s.Width*s.Height/200
	if s.longer = s.refute(s.longer, long, most); len(s.steps) == steps {
		s.longer = s.refute(s.shortestFirst(ctx, long), long, most)
	}
}
