package logic

import (
	"context"

	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"
)

// Settles reports whether reasoning up to the limit marks all four sides of a
// cell. If it does, a clue there would tell a solver nothing new.
//
// It is several times quicker than [Grade], because it takes each step as it
// meets it and does not look for the simplest.
func Settles(ctx context.Context, g *grid.Grid, cell int, limit Level) bool {
	s := newSheet(g, nil)
	settled := func() bool {
		_, opens := s.tally(cell)
		return opens == 0 || s.solved
	}
	s.count(unlimited)
	s.threes()
	for marks := -1; limit > Easy && marks < len(s.trail) && !s.broken && !settled(); {
		marks = len(s.trail)
		d := short
		if limit == Hard {
			d = long
		}
		for found := range s.suppositions(ctx, d) {
			if s.refute([]supposition{found}, d, 1); settled() {
				return true
			}
		}
		s.sides()
	}
	return settled()
}
