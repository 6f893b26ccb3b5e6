package search

import (
	"fmt"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
)

// Verify checks a finding on a stored board, and its review of a game.
func Verify(problems puzzle.Problems, stored boarddb.Board, game []byte, f puzzle.Finding) error {
	b, err := board.Parse(problems, stored)
	if err != nil {
		return err
	}
	return verifyFinding(b, game, f)
}

// verifyFinding runs the board's own check, and then compares the finding with
// the reviewed game.
func verifyFinding(b board.Board, game []byte, f puzzle.Finding) error {
	searcher, err := searcherOf(b)
	if err != nil {
		return err
	}
	if err := searcher.Verify(f); err != nil || f.BestGame == nil {
		return err
	}
	if len(game) == 0 {
		game = b.Case.Judge().Trace
	}
	if f.LowerBound > len(game) {
		return fmt.Errorf("the lower bound is %d, but a game of %s is known", f.LowerBound, puzzle.Count(len(game), "move"))
	}
	if f.Review != nil {
		for _, slip := range f.Review.Slips {
			if slip < 1 || slip > len(game) {
				return fmt.Errorf("the review marks move %d of a game of %s", slip, puzzle.Count(len(game), "move"))
			}
		}
	}
	return nil
}
