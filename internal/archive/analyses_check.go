package archive

import (
	"context"
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// checkFinding is verifyFinding, and also refuses a bound that someone has beaten.
func (a *Archive) checkFinding(ctx context.Context, board Board, game []byte, f puzzle.Finding) error {
	if err := verifyFinding(board, game, f); err != nil || f.BestGame == nil {
		return err
	}
	best, err := a.db.BestGames(ctx, board.ID, 1)
	if err == nil && len(best) > 0 && len(best[0].Moves) < f.LowerBound {
		err = fmt.Errorf("the lower bound is %d, but saved game %d is shorter", f.LowerBound, best[0].ID)
	}
	return err
}

// verifyFinding adds to the board's own check what only the reviewed game shows.
func verifyFinding(board Board, game []byte, f puzzle.Finding) error {
	searcher, err := searcherOf(board)
	if err != nil {
		return err
	}
	if err := searcher.Verify(f); err != nil || f.BestGame == nil {
		return err
	}
	if len(game) == 0 {
		game = board.Case.Judge().Trace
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
