package sat

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"
)

// Conflict returns, in reading order, the cells of a few clues that cannot all
// hold. The grid must have no solution. It starts from the clues that a proof
// used and tries to do without each, so that with budget enough none is spare.
func Conflict(ctx context.Context, g *grid.Grid, budget int64) []int {
	var cells []int
	for cell := range g.Cells() {
		if g.Clues[cell] != grid.NoClue {
			cells = append(cells, cell)
		}
	}
	s := newSolver(g, true)
	if s.searchWith(ctx, Unlimited, cells) != Impossible {
		return nil
	}
	cells = s.blamedCells()
	budget += s.work
	// One hard question must not use up the budget for the rest.
	share := (budget - s.work) / 16
	for n := 0; n < len(cells) && s.work < budget && ctx.Err() == nil; {
		without := cells[n]
		if s.searchWith(ctx, s.work+share, slices.Delete(slices.Clone(cells), n, n+1)) == Impossible {
			cells = s.blamedCells()
		}
		n, _ = slices.BinarySearch(cells, without+1)
	}
	return cells
}

// searchWith looks for a loop that meets these clues, whatever the others say.
func (s *Solver) searchWith(ctx context.Context, budget int64, cells []int) Outcome {
	switches := make([]literal, len(cells))
	for n, cell := range cells {
		switches[n] = is(s.switchOf(variable(cell)), yes)
	}
	return s.search(ctx, budget, switches)
}

func (s *Solver) blamedCells() []int {
	cells := make([]int, len(s.blamed))
	for n, l := range s.blamed {
		cells[n] = int(l.variable() + s.stride + 1)
	}
	slices.Sort(cells)
	return cells
}
