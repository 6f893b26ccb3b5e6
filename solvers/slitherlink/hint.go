package slitherlink

import (
	"context"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"
	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/logic"
	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/sat"
)

const outOfTime = "No hint was found in the time allowed."

// Deduce returns the steps from a blank board to a solution, each by the
// simplest reasoning that makes progress. If the clues have no solution, the
// last step marks nothing and says why.
func (b *Board) Deduce(ctx context.Context) []puzzle.Deduction {
	g, _ := b.toGrid()
	return logic.Deduce(ctx, g)
}

// Hint returns the steps from a person's lines and crosses to a new line or, if
// no solution fits them, the first that is wrong. Lines come before crosses, each
// in the order given. The board's own drawing plays no part.
func (b *Board) Hint(ctx context.Context, sofar puzzle.Attempt) (puzzle.Hint, error) {
	g, _ := b.toGrid()
	marks, err := b.marks(g, sofar)
	if err != nil {
		return puzzle.Hint{}, err
	}
	if sketch, _ := b.Sketch(sofar.Lines); sketch.Judge().Verdict == puzzle.Valid {
		return puzzle.Hint{Message: "The puzzle is solved: one loop, and every clue met."}, nil
	}
	solver := sat.New(g)
	if _, outcome := solver.Solve(ctx, sat.Unlimited, marks...); outcome == sat.Impossible {
		return correction(ctx, g, solver, marks), nil
	}
	steps := logic.NextLine(ctx, g, solver, marks)
	if len(steps) == 0 {
		return puzzle.Hint{Message: outOfTime}, nil
	}
	hint := puzzle.Hint{Message: steps[len(steps)-1].Reason, Deductions: steps}
	if len(steps) > 1 {
		hint.Message = fmt.Sprintf("This follows from %s of crossing out. %s", puzzle.Count(len(steps)-1, "step"), hint.Message)
	}
	return hint, nil
}

// marks returns an attempt's lines and then its crosses, each once.
func (b *Board) marks(g *grid.Grid, sofar puzzle.Attempt) ([]grid.Mark, error) {
	var marks []grid.Mark
	isLine := map[int]bool{}
	for n, place := range slices.Concat(sofar.Lines, sofar.Crosses) {
		i, err := b.segmentAt(place)
		if err != nil {
			return nil, err
		}
		m := grid.Mark{Segment: g.At(i/b.stride(), i%b.stride()), Line: n < len(sofar.Lines)}
		if was, seen := isLine[i]; !seen {
			isLine[i], marks = m.Line, append(marks, m)
		} else if was != m.Line {
			return nil, fmt.Errorf("%v has both a line and a cross", place)
		}
	}
	return marks, nil
}

// correction says what to take back from marks that the solver has just found to
// fit no solution. A mark is called wrong only if no solution at all has it.
func correction(ctx context.Context, g *grid.Grid, solver *sat.Solver, marks []grid.Mark) puzzle.Hint {
	clash := solver.Clash()
	loop, outcome := solver.Solve(ctx, sat.Unlimited)
	if outcome == sat.Impossible {
		return puzzle.Hint{Message: "These clues have no solution, so no line can be right."}
	}
	// Each solution that is found clears all the marks that it has.
	for suspects := slices.Clone(marks); outcome == sat.Found; {
		suspects = slices.DeleteFunc(suspects, func(m grid.Mark) bool { return loop[m.Segment] == m.Line })
		if len(suspects) == 0 {
			return clashHint(ctx, g, solver, marks, clash)
		}
		if loop, outcome = solver.Solve(ctx, sat.Unlimited, suspects[0]); outcome == sat.Impossible {
			wrong := g.Place(suspects[0].Segment)
			if suspects[0].Line {
				return puzzle.Hint{Message: fmt.Sprintf("Take back the line on %v: no solution uses it.", wrong), Wrong: &wrong}
			}
			return puzzle.Hint{Message: fmt.Sprintf("Take back the cross on %v: the loop must pass there.", wrong), Wrong: &wrong}
		}
	}
	return puzzle.Hint{Message: "No solution fits these lines and crosses, but the wrong one was not found in the time allowed."}
}

// clashHint names marks that fit no solution together, leaving out any that it can.
func clashHint(ctx context.Context, g *grid.Grid, solver *sat.Solver, marks, clash []grid.Mark) puzzle.Hint {
	blamed := map[grid.Mark]bool{}
	for _, m := range clash {
		blamed[m] = true
	}
	clash = slices.DeleteFunc(marks, func(m grid.Mark) bool { return !blamed[m] })
	budget := solver.Work() + explainBudget
	for n := len(clash) - 1; n >= 0 && solver.Work() < budget && ctx.Err() == nil; n-- {
		without := slices.Delete(slices.Clone(clash), n, n+1)
		if _, outcome := solver.Solve(ctx, budget, without...); outcome == sat.Impossible {
			clash = without
		}
	}
	var hint puzzle.Hint
	for _, m := range clash {
		hint.Clash = append(hint.Clash, g.Place(m.Segment))
	}
	hint.Message = fmt.Sprintf("The clues have several solutions, and each of your marks fits one, but %d of them fit none together. Take one back, such as the mark on %v.",
		len(clash), hint.Clash[len(clash)-1])
	return hint
}
