package floodit

import (
	"errors"
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Verify checks that a finding's game finishes the board, and that its claims
// agree with that game and with greedy's. Only a search can confirm a bound.
func (b *Board) Verify(f puzzle.Finding) error {
	if f.BestGame == nil || f.Solutions != nil {
		return errors.New("the finding is not a game")
	}
	if f.Moves == nil {
		return errors.New("the finding has no list of moves")
	}
	for i, colour := range f.Moves { // before Trace narrows them to bytes
		if err := b.checkColour(i, colour); err != nil {
			return err
		}
	}
	if err := b.checkGame(f.Trace()); err != nil {
		return err
	}
	switch known := min(len(f.Moves), len(b.Greedy())); {
	case f.LowerBound < 0 || f.LowerBound > known:
		return fmt.Errorf("the lower bound is %d, but a game of %s exists", f.LowerBound, puzzle.Count(known, "move"))
	case f.Optimal != (f.LowerBound == len(f.Moves)):
		return fmt.Errorf("optimal is %t for a game of %s with a lower bound of %d", f.Optimal, puzzle.Count(len(f.Moves), "move"), f.LowerBound)
	case f.Review == nil:
		return nil
	}
	// The finding does not say which game was reviewed.
	previous := 0
	for _, slip := range f.Review.Slips {
		if slip <= previous {
			return errors.New("the review's slips are not move numbers in rising order")
		}
		previous = slip
	}
	return nil
}

// checkGame returns an error unless the moves are a finished game.
func (b *Board) checkGame(moves []byte) error {
	g, err := b.playAll(moves)
	if err == nil && !g.finished() {
		return fmt.Errorf("the board is not one colour after %s", puzzle.Count(len(moves), "move"))
	}
	return err
}
