package stress

import (
	"context"
	"crypto/sha256"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Shrink returns the smallest input it finds on which the program fails in the
// same way: fewer cases, then smaller ones. When ctx ends it returns the smallest
// so far.
func (t Test) Shrink(ctx context.Context, f Failure) Failure {
	s := shrinker{Test: t, best: f, tried: map[[sha256.Size]byte]bool{}}
	for shrunk := true; shrunk && ctx.Err() == nil; {
		shrunk = s.dropCases(ctx)
		for i := range s.best.Cases {
			shrunk = s.shrinkCase(ctx, i) || shrunk
		}
	}
	return s.best
}

type shrinker struct {
	Test
	best  Failure
	tried map[[sha256.Size]byte]bool // inputs, which different cuts often repeat
}

// adopt makes an input the best if the program still fails on it.
func (s *shrinker) adopt(ctx context.Context, cases []puzzle.Case) bool {
	key := sha256.Sum256(puzzle.Input(cases...))
	if s.tried[key] {
		return false
	}
	s.tried[key] = true
	run, err := s.try(ctx, cases)
	if err != nil || run.Outcome != s.best.Outcome {
		return false
	}
	s.best = Failure{cases, run}
	return true
}

// dropCases removes runs of cases, long runs first. It works from the end,
// since a case can spoil only those after it.
func (s *shrinker) dropCases(ctx context.Context) (shrunk bool) {
	for n := len(s.best.Cases); n > 1 && ctx.Err() == nil; {
		n = (n + 1) / 2
		for end := len(s.best.Cases); end > 0; end -= n {
			rest := slices.Concat(s.best.Cases[:max(end-n, 0)], s.best.Cases[end:])
			shrunk = len(rest) > 0 && s.adopt(ctx, rest) || shrunk
		}
	}
	return shrunk
}

// shrinkCase makes one pass over the smaller forms of a case. After a success it
// goes on from the same place in the new case's list: those before it have just
// failed on much the same board, and the next pass tries them again.
func (s *shrinker) shrinkCase(ctx context.Context, i int) (shrunk bool) {
	for skip, adopted := 0, true; adopted; {
		c, ok := s.best.Cases[i].(puzzle.Shrinker)
		if !ok {
			break
		}
		place := 0
		adopted = false
		for smaller := range c.Smaller() {
			if ctx.Err() != nil {
				break
			}
			if place >= skip && s.adopt(ctx, slices.Replace(slices.Clone(s.best.Cases), i, i+1, smaller)) {
				skip, adopted, shrunk = place, true, true
				break
			}
			place++
		}
	}
	return shrunk
}
