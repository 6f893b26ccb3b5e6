package archive

import (
	"context"
	"errors"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// Verify checks the whole archive as it is at one moment, and changes nothing.
// It calls fault with each thing that is wrong. An error means that it could not
// finish.
func (a *Archive) Verify(ctx context.Context, fault func(string), progress func(done, total int)) (submissiondb.Census, error) {
	finding := func(b boarddb.Board, game []byte, f puzzle.Finding) error {
		return search.Verify(a.Puzzles, b, game, f)
	}
	return a.db.Verify(ctx, submissiondb.Audit{Case: a.verifyCase, Game: a.verifyGame, Finding: finding, Fault: fault, Progress: progress})
}

// verifyCase holds a case to today's solver if that is the one that judged it.
// An older solver's game need only be a game.
func (a *Archive) verifyCase(problem string, version int, c submissiondb.Case) error {
	b, err := board.Parse(a.Puzzles, boarddb.Board{ID: c.BoardID, Problem: problem, Text: c.Text})
	if err != nil {
		return err
	}
	if c.Trace != nil {
		if err := b.CheckFinished(c.Trace); err != nil {
			return fmt.Errorf("its trace is wrong: %w", err)
		}
	}
	if version == b.Problem.Describe().Version && !submission.SameOutcome(c.Judgement, b.Case.Judge()) {
		return errors.New("the same solver now judges it differently")
	}
	return nil
}

func (a *Archive) verifyGame(stored boarddb.Board, moves []byte) error {
	b, err := board.Parse(a.Puzzles, stored)
	if err != nil {
		return err
	}
	return b.CheckFinished(moves)
}
