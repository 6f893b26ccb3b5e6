package board

import (
	"context"
	"math"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/paging"
)

// SaveGame replays a game and, if it is finished, keeps it under a name.
func (bs *Boards) SaveGame(ctx context.Context, by account.Actor, b Board, name string, moves []byte) (boarddb.Game, error) {
	if by.ID == 0 && boarddb.IsReserved(name) {
		return boarddb.Game{}, errs.Errorf(errs.Invalid, "“%s” names one of the archive’s own games: choose another name", typed.OneLine(name))
	}
	return bs.AddGame(ctx, by, b, boarddb.Game{Name: name, OwnerID: by.ID, Moves: moves})
}

// AddGame is [Boards.SaveGame] for a game that may have its own time and owner.
func (bs *Boards) AddGame(ctx context.Context, by account.Actor, b Board, g boarddb.Game) (boarddb.Game, error) {
	replay, err := b.Replay(g.Moves)
	if err != nil {
		return boarddb.Game{}, err
	}
	if !replay.Finished {
		return boarddb.Game{}, errs.Errorf(errs.Invalid, "the game is not finished after %s", puzzle.Count(len(g.Moves), "move"))
	}
	if g.Name, err = account.WorkName(by, g.Name); err != nil {
		return boarddb.Game{}, err
	}
	if g.Name == "" {
		return boarddb.Game{}, errs.Errorf(errs.Invalid, "a saved game needs a name")
	}
	g.BoardID = b.ID
	g, err = bs.db.AddGame(ctx, g)
	return g, errs.Missing(err, "there is no board %d", b.ID)
}

// Game returns one of a board's saved games.
func (bs *Boards) Game(ctx context.Context, b Board, id int64) (boarddb.Game, error) {
	g, err := bs.db.Game(ctx, b.ID, id)
	return g, errs.Missing(err, "this board has no saved game %d", id)
}

// EraseGame removes one of a board's saved games for good.
func (bs *Boards) EraseGame(ctx context.Context, by account.Actor, b Board, id int64) error {
	if !by.Admin {
		return errs.Errorf(errs.Forbidden, "only an admin can erase a saved game")
	}
	g, err := bs.Game(ctx, b, id)
	if err != nil {
		return err
	}
	return bs.db.EraseGame(ctx, g)
}

// BestGames returns up to limit of a board's saved games, the shortest first.
func (bs *Boards) BestGames(ctx context.Context, b Board, limit int) ([]boarddb.Game, error) {
	return bs.db.BestGames(ctx, b.ID, limit)
}

// Records returns a page of the games that are the best of their board, newest first.
func (bs *Boards) Records(ctx context.Context, p puzzle.Problem, r paging.Request) (paging.Page[boarddb.Game], error) {
	return paging.Read(r, math.MaxInt64, func(g boarddb.Game) int64 { return g.ID }, func(before int64, limit int) ([]boarddb.Game, error) {
		return bs.db.Records(ctx, p.Describe().Slug, before, limit)
	})
}
