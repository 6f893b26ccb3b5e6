// Package board reads stored boards, and keeps the games that people save on them.
package board

import (
	"context"
	"errors"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Board is a case known by its content, wherever it was uploaded.
type Board struct {
	ID      int64
	Problem puzzle.Problem
	Case    puzzle.Case
}

// Boards are the use cases of one archive's boards and saved games.
type Boards struct {
	db       *boarddb.Queries
	problems puzzle.Problems
}

// New returns the boards of some problems in a store.
func New(file *sqlite.DB, problems puzzle.Problems) *Boards {
	return &Boards{boarddb.New(file), problems}
}

// Board returns a board.
func (bs *Boards) Board(ctx context.Context, id int64) (Board, error) {
	stored, err := bs.db.Board(ctx, id)
	if err != nil {
		return Board{}, errs.Missing(err, "there is no board %d", id)
	}
	return Parse(bs.problems, stored)
}

// FindProblem returns the problem with a slug, or an error of the kind NotFound.
func FindProblem(problems puzzle.Problems, slug string) (puzzle.Problem, error) {
	p, err := problems.Find(slug)
	return p, errs.Wrap(errs.NotFound, err)
}

// Parse reads a stored board.
func Parse(problems puzzle.Problems, stored boarddb.Board) (Board, error) {
	p, err := FindProblem(problems, stored.Problem)
	if err != nil {
		return Board{}, err
	}
	c, err := puzzle.ParseCase(p, stored.Text)
	if err != nil {
		return Board{}, fmt.Errorf("reading stored board %d: %w", stored.ID, err)
	}
	return Board{stored.ID, p, c}, nil
}

// Replay plays moves on the board. They need not finish the game.
func (b Board) Replay(moves []byte) (puzzle.Replay, error) {
	player, ok := b.Case.(puzzle.Player)
	switch {
	case !ok:
		return puzzle.Replay{}, errs.Errorf(errs.NotFound, "a case of %s is not a game", b.Problem.Describe().Title)
	case len(moves) > puzzle.MaxMoves:
		return puzzle.Replay{}, errs.Errorf(errs.Invalid, "%d moves are past the limit of %d", len(moves), puzzle.MaxMoves)
	}
	replay, err := player.Replay(moves)
	return replay, errs.Wrap(errs.Invalid, err)
}

// Sketch returns the board's clues with these segments drawn, and no others.
func (b Board) Sketch(segments []puzzle.Place) (puzzle.Case, error) {
	sketcher, ok := b.Case.(puzzle.Sketcher)
	if !ok {
		return nil, errs.Errorf(errs.NotFound, "a case of %s cannot be drawn on", b.Problem.Describe().Title)
	}
	c, err := sketcher.Sketch(segments)
	return c, errs.Wrap(errs.Invalid, err)
}

// CheckFinished returns an error unless the moves are a finished game on the board.
func (b Board) CheckFinished(moves []byte) error {
	player, ok := b.Case.(puzzle.Player)
	if !ok {
		return errors.New("the board is no game")
	}
	replay, err := player.Replay(moves)
	if err == nil && !replay.Finished {
		err = errors.New("the moves do not finish the game")
	}
	return err
}
