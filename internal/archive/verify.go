package archive

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// A Census counts what an archive holds.
type Census = store.Census

// Verify checks the whole archive as it is at one moment, and changes nothing.
// It calls fault with each thing that is wrong. An error means that it could not
// finish.
func (a *Archive) Verify(ctx context.Context, fault func(string), progress func(done, total int)) (Census, error) {
	return a.db.Verify(ctx, store.Audit{Case: a.verifyCase, Game: a.verifyGame, Finding: a.verifyStoredFinding, Fault: fault, Progress: progress})
}

// verifyCase holds a case to today's solver if that is the one that judged it.
// An older solver's game need only be a game.
func (a *Archive) verifyCase(problem string, version int, c JudgedCase) error {
	board, err := a.parseBoard(store.Board{ID: c.BoardID, Problem: problem, Text: c.Text})
	if err != nil {
		return err
	}
	if c.Trace != nil {
		if err := playsToEnd(board.Case, c.Trace); err != nil {
			return fmt.Errorf("its trace is wrong: %w", err)
		}
	}
	if version == board.Problem.Describe().Version && !sameOutcome(c.Judgement, board.Case.Judge()) {
		return errors.New("the same solver now judges it differently")
	}
	return nil
}

func (a *Archive) verifyGame(stored store.Board, moves []byte) error {
	board, err := a.parseBoard(stored)
	if err != nil {
		return err
	}
	return playsToEnd(board.Case, moves)
}

func (a *Archive) verifyStoredFinding(stored store.Board, game []byte, f puzzle.Finding) error {
	board, err := a.parseBoard(stored)
	if err != nil {
		return err
	}
	return verifyFinding(board, game, f)
}

func playsToEnd(c puzzle.Case, moves []byte) error {
	player, ok := c.(puzzle.Player)
	if !ok {
		return errors.New("the board is no game")
	}
	replay, err := player.Replay(moves)
	if err == nil && !replay.Finished {
		err = errors.New("the moves do not finish the game")
	}
	return err
}

// sameOutcome leaves out the summary, whose wording is free to change.
func sameOutcome(a, b puzzle.Judgement) bool {
	return a.Verdict == b.Verdict && a.Output == b.Output && bytes.Equal(a.Trace, b.Trace) && slices.Equal(a.Faults, b.Faults)
}
