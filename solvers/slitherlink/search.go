package slitherlink

import (
	"context"
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"
	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/sat"
)

// explainBudget is the work allowed for bringing a solution closer to a drawing,
// or for making a conflict smaller. It is counted in steps and not in time, so
// that every machine gives the same finding.
const explainBudget = 10_000_000

// Search finds whether the clues have no solution, one or several. The drawing
// matters only with [puzzle.SearchOptions.Explain]. There are no strategies to
// choose from, and the search bounds its own memory at some tens of megabytes.
func (b *Board) Search(ctx context.Context, options puzzle.SearchOptions) (puzzle.Finding, error) {
	if options.Strategy != "" {
		return puzzle.Finding{}, fmt.Errorf("there is no strategy %q: Slitherlink has one search, so leave the strategy out", options.Strategy)
	}
	g, drawing := b.toGrid()
	solver := sat.New(g)
	var loops []grid.Drawing
	if options.Explain && b.Judge().Verdict == puzzle.Valid {
		loops = append(loops, drawing)
	}

	count := puzzle.Several
	for len(loops) < 2 && count == puzzle.Several {
		if len(loops) == 1 {
			solver.Exclude(loops[0])
			if options.Progress != nil {
				options.Progress(finding(g, puzzle.Unknown, loops))
			}
		}
		switch loop, outcome := solver.Solve(ctx, sat.Unlimited); outcome {
		case sat.Found:
			loops = append(loops, loop)
		case sat.Impossible:
			count = [...]puzzle.Multiplicity{puzzle.None, puzzle.One}[len(loops)]
		case sat.Stopped:
			count = puzzle.Unknown
		}
	}
	if !options.Explain {
		return finding(g, count, loops), nil
	}

	closest := count == puzzle.One || len(loops) > 0 && drawing.Distance(loops[0]) == 0
	if count == puzzle.Several && !closest {
		loops[0], loops[1], closest = solver.Closest(ctx, drawing, loops[0], loops[1], explainBudget)
	}
	f := finding(g, count, loops)
	f.Closest = closest
	if count == puzzle.None {
		f.Conflict = g.Places(sat.Conflict(ctx, g, explainBudget))
	}
	return f, nil
}

func finding(g *grid.Grid, count puzzle.Multiplicity, loops []grid.Drawing) puzzle.Finding {
	boards := make([][]string, len(loops))
	for n, loop := range loops {
		boards[n] = fromGrid(g, loop).rows()
	}
	return puzzle.Finding{Solutions: &puzzle.Solutions{Count: count, Boards: boards}}
}
