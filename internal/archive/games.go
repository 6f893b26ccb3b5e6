package archive

import (
	"cmp"
	"context"
	"math"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// A Game is a finished game that a person saved.
type Game = store.Game

// maxMoves is more than any game needs: a move for each cell.
const maxMoves = puzzle.MaxSide * puzzle.MaxSide

// Replay plays moves on the board. They need not finish the game.
func (b Board) Replay(moves []byte) (puzzle.Replay, error) {
	player, ok := b.Case.(puzzle.Player)
	switch {
	case !ok:
		return puzzle.Replay{}, Errorf(NotFound, "a case of %s is not a game", b.Problem.Describe().Title)
	case len(moves) > maxMoves:
		return puzzle.Replay{}, Errorf(Invalid, "%d moves are past the limit of %d", len(moves), maxMoves)
	}
	replay, err := player.Replay(moves)
	if err != nil {
		return replay, Errorf(Invalid, "%w", err)
	}
	return replay, nil
}

// SaveGame replays a game and, if it is finished, keeps it under a name.
func (a *Archive) SaveGame(ctx context.Context, by Actor, b Board, name string, moves []byte) (Game, error) {
	return a.keepGame(ctx, by, b, Game{Name: name, Moves: moves})
}

func (a *Archive) keepGame(ctx context.Context, by Actor, b Board, g Game) (Game, error) {
	replay, err := b.Replay(g.Moves)
	if err != nil {
		return Game{}, err
	}
	if !replay.Finished {
		return Game{}, Errorf(Invalid, "the game is not finished after %s", puzzle.Count(len(g.Moves), "move"))
	}
	if g.Name, err = by.signs(g.Name); err != nil {
		return Game{}, err
	}
	if g.Name == "" {
		return Game{}, Errorf(Invalid, "a saved game needs a name")
	}
	g.BoardID, g.OwnerID = b.ID, by.ID
	g, err = a.db.AddGame(ctx, g)
	return g, errs.Missing(err, "there is no board %d", b.ID)
}

// Game returns one of a board's saved games.
func (a *Archive) Game(ctx context.Context, b Board, id int64) (Game, error) {
	g, err := a.db.Game(ctx, b.ID, id)
	return g, errs.Missing(err, "this board has no saved game %d", id)
}

// EraseGame removes one of a board's saved games for good.
func (a *Archive) EraseGame(ctx context.Context, by Actor, b Board, id int64) error {
	if !by.Admin {
		return Errorf(Forbidden, "only an admin can erase a saved game")
	}
	g, err := a.Game(ctx, b, id)
	if err != nil {
		return err
	}
	return a.db.EraseGame(ctx, g)
}

// BestGames returns up to limit of a board's saved games, the shortest first.
func (a *Archive) BestGames(ctx context.Context, b Board, limit int) ([]Game, error) {
	return a.db.BestGames(ctx, b.ID, limit)
}

// A Record is the best game saved on a board.
type Record struct {
	Game  Game
	Board Board
}

// Records returns up to limit of a problem's records, newest first, from the one
// before a game's id, or from the newest for 0.
func (a *Archive) Records(ctx context.Context, p puzzle.Problem, before int64, limit int) ([]Record, error) {
	games, err := a.db.Records(ctx, p.Describe().Slug, cmp.Or(before, math.MaxInt64), limit)
	if err != nil {
		return nil, err
	}
	records := make([]Record, len(games))
	for i, g := range games {
		board, err := a.Board(ctx, g.BoardID)
		if err != nil {
			return nil, err
		}
		records[i] = Record{g, board}
	}
	return records, nil
}
