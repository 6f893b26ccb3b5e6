package archive

import (
	"context"
	"fmt"
	"time"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A puzzle is set while the request waits, so its size and its time are bounded.
const (
	MaxSetSide = 15
	setTimeout = 10 * time.Second
)

// A PuzzleOrder asks for a new puzzle.
type PuzzleOrder struct {
	Problem   string
	Side      int
	Seed      uint64
	Submitter string
}

// SetPuzzle makes a puzzle with exactly one solution, and stores it as a
// submission whose note has its grade.
func (a *Archive) SetPuzzle(ctx context.Context, by Actor, order PuzzleOrder) (Submission, error) {
	p, err := a.Problem(order.Problem)
	if err != nil {
		return Submission{}, err
	}
	setter, ok := p.(puzzle.Setter)
	if !ok {
		return Submission{}, Errorf(NotFound, "%s has no puzzles to set", p.Describe().Title)
	}
	if order.Side < 1 || order.Side > MaxSetSide {
		return Submission{}, Errorf(Invalid, "the page sets puzzles of up to %d cells a side; archive gen --puzzle sets larger ones", MaxSetSide)
	}
	var (
		c     puzzle.Case
		grade puzzle.Grade
	)
	err = a.think(ctx, setTimeout, func(ctx context.Context) (err error) {
		switch c, grade, err = setter.Set(ctx, order.Seed, order.Side, order.Side); {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return Errorf(Busy, "setting the puzzle took too long: try again, or choose a smaller size")
		}
		return Errorf(Invalid, "%w", err)
	})
	if err != nil {
		return Submission{}, err
	}
	return a.Submit(ctx, by, Upload{
		Problem: order.Problem, Input: puzzle.Input(c), Submitter: order.Submitter, Tags: []string{"puzzle", grade.Name},
		Name: fmt.Sprintf("%d × %d puzzle, seed %d", order.Side, order.Side, order.Seed),
		Note: fmt.Sprintf("Graded %s: %s.", grade.Name, grade.Reason),
	})
}
