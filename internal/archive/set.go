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
	setTimeout = 20 * time.Second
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
	limited, cancel := context.WithTimeout(ctx, setTimeout)
	defer cancel()
	c, grade, err := setter.Set(limited, order.Seed, order.Side, order.Side)
	switch {
	case err != nil && limited.Err() != nil:
		return Submission{}, Errorf(Busy, "setting the puzzle took too long: try again, or choose a smaller size")
	case err != nil:
		return Submission{}, Errorf(Invalid, "%w", err)
	}
	return a.Submit(ctx, by, Upload{
		Problem: order.Problem, Input: puzzle.Input(c), Submitter: order.Submitter, Tags: []string{"puzzle", grade.Name},
		Name: fmt.Sprintf("%d × %d puzzle, seed %d", order.Side, order.Side, order.Seed),
		Note: fmt.Sprintf("Graded %s: %s.", grade.Name, grade.Reason),
	})
}
