package archive

import (
	"context"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// A Board is a case known by its content, wherever it was uploaded.
type Board struct {
	ID      int64
	Problem puzzle.Problem
	Case    puzzle.Case
}

// Board returns a board.
func (a *Archive) Board(ctx context.Context, id int64) (Board, error) {
	stored, err := a.db.Board(ctx, id)
	if err != nil {
		return Board{}, errs.Missing(err, "there is no board %d", id)
	}
	return a.parseBoard(stored)
}

func (a *Archive) parseBoard(stored store.Board) (Board, error) {
	p, err := a.Problem(stored.Problem)
	if err != nil {
		return Board{}, err
	}
	c, err := puzzle.ParseCase(p, stored.Text)
	if err != nil {
		return Board{}, fmt.Errorf("reading stored board %d: %w", stored.ID, err)
	}
	return Board{stored.ID, p, c}, nil
}

// A Case is one case of a submission: its board, and how it was judged then.
type Case struct {
	JudgedCase
	Submission Submission
	Board      Board
}

// Case returns case n, from 1, of a submission's judgement, or of its current
// one for judgement 0.
func (a *Archive) Case(ctx context.Context, id int64, n, judgement int) (Case, error) {
	s, err := a.AsJudged(ctx, id, judgement)
	if err != nil {
		return Case{}, err
	}
	cases, err := a.db.Cases(ctx, store.CaseQuery{Result: s.Result.ID, After: n - 1, Limit: 1, WithText: true})
	if err != nil {
		return Case{}, err
	}
	if len(cases) == 0 || cases[0].Number != n {
		return Case{}, Errorf(NotFound, "there is no case %d: submission %d has %s", n, id, puzzle.Count(s.Result.CaseCount, "case"))
	}
	board, err := a.parseBoard(store.Board{ID: cases[0].BoardID, Problem: s.Problem, Text: cases[0].Text})
	return Case{cases[0], s, board}, err
}
