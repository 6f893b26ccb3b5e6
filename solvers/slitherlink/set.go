package slitherlink

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"
	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/logic"
)

// The sides of the puzzles that Set makes. A smaller board leaves nothing to
// reason about, and the time grows faster than the square of the area.
const (
	minSetSide = 3
	maxSetSide = 30
)

var grades = [...]puzzle.Grade{
	logic.Easy:   {Name: "easy", Reason: "counting at clues and dots, and patterns of 3s"},
	logic.Medium: {Name: "medium", Reason: "looking a few steps ahead, or telling inside from outside"},
	logic.Hard:   {Name: "hard", Reason: "following a supposition for many steps"},
}

// Set makes a puzzle with exactly one solution, which reasoning finds without a
// search. The seed picks the loop, and the grade to aim for: easy, medium and
// hard for 1, 2 and 3, and so on round. The grade returned is the one that the
// puzzle turned out to need, which on a small board may be lower.
func (Problem) Set(ctx context.Context, seed uint64, width, height int) (puzzle.Case, puzzle.Grade, error) {
	if min(width, height) < minSetSide || max(width, height) > maxSetSide {
		return nil, puzzle.Grade{}, fmt.Errorf("a puzzle can be set with %d to %d cells a side, not %d × %d", minSetSide, maxSetSide, width, height)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	aim := [...]logic.Level{logic.Hard, logic.Easy, logic.Medium}[seed%3]
	g := grid.New(width, height)
	cells := slices.Collect(g.Cells())

	for solved := false; !solved && ctx.Err() == nil; {
		inside := windingLoop(g, cells, random)
		for _, cell := range cells {
			g.Clues[cell] = int8(sidesOnLoop(g, inside, cell))
		}
		if !slices.Contains(g.Clues, 4) { // the contest has no 4
			_, solved = logic.Grade(ctx, g, aim)
		}
	}

	// Take out, in a random order, each clue that follows from the rest.
	full, removed := slices.Clone(g.Clues), []int(nil)
	random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	for n := 0; n < len(cells) && ctx.Err() == nil; n++ {
		cell := cells[n]
		if g.Clues[cell] = grid.NoClue; logic.Settles(ctx, g, cell, aim) {
			removed = append(removed, cell)
		} else {
			g.Clues[cell] = full[cell]
		}
	}

	// Hints take the steps in another order, and may miss one. Then clues go back,
	// at worst all of them, which is known to be enough.
	for ctx.Err() == nil {
		if level, solved := logic.Grade(ctx, g, aim); solved {
			return fromGrid(g, nil), grades[level], nil
		}
		if last := len(removed) - 1; last >= 0 {
			g.Clues[removed[last]], removed = full[removed[last]], removed[:last]
		}
	}
	return nil, puzzle.Grade{}, ctx.Err()
}

// windingLoop returns the cells inside a loop that winds all over the board. It
// starts from one row, and moves random cells across the loop, favouring moves
// that lengthen it.
func windingLoop(g *grid.Grid, cells []int, random *rand.Rand) []bool {
	const (
		movesPerCell = 200
		shortenOneIn = 6
	)
	inside := make([]bool, g.Size())
	for _, cell := range cells[g.Height/2*g.Width:][:g.Width] {
		inside[cell] = true
	}
	down := 2 * g.Stride
	ring := [...]int{-2, -2 - down, -down, 2 - down, 2, 2 + down, down, down - 2, -2}
	for range movesPerCell * len(cells) {
		cell := cells[random.IntN(len(cells))]
		changes := 0
		for n := range 8 {
			if inside[cell+ring[n]] != inside[cell+ring[n+1]] {
				changes++
			}
		}
		// The loop stays one loop if it passes the cell once, along a side.
		if sides := sidesOnLoop(g, inside, cell); changes == 2 && (sides == 1 || sides == 2 || sides == 3 && random.IntN(shortenOneIn) == 0) {
			inside[cell] = !inside[cell]
		}
	}
	return inside
}

func sidesOnLoop(g *grid.Grid, inside []bool, cell int) int {
	sides := 0
	for _, side := range g.Around(cell) {
		if inside[2*side-cell] != inside[cell] {
			sides++
		}
	}
	return sides
}
