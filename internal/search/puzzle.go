package search

import (
	"context"
	"fmt"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// A puzzle is set while the request waits, so its size and its time are bounded.
const (
	MaxPuzzleSide = 15
	puzzleTime    = 10 * time.Second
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
func (h *Hints) SetPuzzle(ctx context.Context, by account.Actor, order PuzzleOrder) (submissiondb.Submission, error) {
	p, err := board.FindProblem(h.problems, order.Problem)
	if err != nil {
		return submissiondb.Submission{}, err
	}
	setter, ok := p.(puzzle.Setter)
	if !ok {
		return submissiondb.Submission{}, errs.Errorf(errs.NotFound, "%s has no puzzles to set", p.Describe().Title)
	}
	if order.Side < 1 || order.Side > MaxPuzzleSide {
		return submissiondb.Submission{}, errs.Errorf(errs.Invalid, "the page sets puzzles of up to %d cells a side; the command `archive gen` sets larger ones", MaxPuzzleSide)
	}
	var (
		c     puzzle.Case
		grade puzzle.Grade
	)
	err = h.runLimited(ctx, puzzleTime, func(ctx context.Context) (err error) {
		if c, grade, err = setter.Set(ctx, order.Seed, order.Side, order.Side); err != nil && ctx.Err() != nil {
			return errs.Errorf(errs.Busy, "setting the puzzle took too long: try again, or choose a smaller size")
		}
		return errs.Wrap(errs.Invalid, err)
	})
	if err != nil {
		return submissiondb.Submission{}, err
	}
	return h.submissions.Submit(ctx, by, submission.Upload{
		Problem: order.Problem, Input: puzzle.Input(c), Submitter: order.Submitter, Tags: []string{"puzzle", grade.Name},
		Name: fmt.Sprintf("%d × %d puzzle, seed %d", order.Side, order.Side, order.Seed),
		Note: fmt.Sprintf("Graded %s: %s.", grade.Name, grade.Reason),
	})
}
