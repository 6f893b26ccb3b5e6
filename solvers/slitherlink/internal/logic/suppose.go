package logic

import (
	"context"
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
	short = depth{reach: 24, length: 4}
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

	for _, marked := range s.trail[marks:] {
		s.states[marked] = open
	}
	s.steps, s.trail, s.counted, s.solved, s.broken = s.steps[:first], s.trail[:marks], marks, false, false
	s.paths.Undo(lines)
	return p
}

// suppositions returns the marks that break a rule, the shortest chain first.
func (s *sheet) suppositions(ctx context.Context, d depth) []supposition {
	var found []supposition
	for n, segment := range s.segments {
		if n%256 == 0 && ctx.Err() != nil {
			return nil
		}
		if s.states[segment] != open {
			continue
		}
		for _, to := range [...]state{cross, line} {
			if p := s.suppose(segment, to, d); p != nil {
				found = append(found, supposition{segment, to, len(p.chain)})
				break
			}
		}
	}
	slices.SortStableFunc(found, func(a, b supposition) int { return a.length - b.length })
	return found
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
		s.longer = s.refute(s.suppositions(ctx, long), long, most)
	}
}
