package boarddb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Game is a finished game that a person saved.
type Game struct {
	ID        int64
	BoardID   int64
	CreatedAt time.Time
	Name      string
	OwnerID   int64 // the account that saved it, or 0
	Moves     []byte
}

const selectGame = `SELECT g.id, g.board_id, g.created_at, g.name, g.owner_id, g.moves FROM games g `

func scanGame(rows *sql.Rows) (g Game, err error) {
	err = rows.Scan(&g.ID, &g.BoardID, sqlite.AsTime(&g.CreatedAt), &g.Name, &g.OwnerID, &g.Moves)
	return g, err
}

// AddGame stores a game, dated now unless it has a time. The same moves under the
// same name are stored once.
func (q *Queries) AddGame(ctx context.Context, g Game) (stored Game, err error) {
	if g.CreatedAt.IsZero() {
		g.CreatedAt = q.db.Now()
	}
	err = q.db.Write(ctx, func(t *sqlite.Tx) error {
		err := t.Exec(`
			INSERT INTO games (board_id, problem, created_at, name, owner_id, length, moves)
			SELECT id, problem, ?, ?, ?, ?, coalesce(?, x'') FROM boards WHERE id = ?
			ON CONFLICT DO NOTHING`,
			g.CreatedAt.UnixMicro(), g.Name, g.OwnerID, len(g.Moves), g.Moves, g.BoardID)
		if err == nil {
			stored, err = sqlite.One(context.WithoutCancel(ctx), t, scanGame, selectGame+`WHERE board_id = ? AND name = ? AND moves = coalesce(?, x'')`,
				g.BoardID, g.Name, g.Moves)
		}
		return err
	})
	return stored, err
}

// Game returns one of a board's games.
func (q *Queries) Game(ctx context.Context, boardID, id int64) (Game, error) {
	return sqlite.One(ctx, q.db, scanGame, selectGame+`WHERE id = ? AND board_id = ?`, id, boardID)
}

// EraseGame removes a game for good, with its review unless another person saved
// the same moves.
func (q *Queries) EraseGame(ctx context.Context, g Game) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		t.MarkErased()
		if err := t.Exec(`DELETE FROM games WHERE id = ?`, g.ID); err != nil || len(g.Moves) == 0 {
			return err
		}
		return t.Exec(`
			DELETE FROM analyses WHERE board_id = ?1 AND game = ?2
			AND NOT EXISTS (SELECT 1 FROM games WHERE board_id = ?1 AND moves = ?2)`, g.BoardID, g.Moves)
	})
}

// BestGames returns up to limit of a board's games, the shortest first, and the
// earliest among equals.
func (q *Queries) BestGames(ctx context.Context, boardID int64, limit int) ([]Game, error) {
	return sqlite.All(ctx, q.db, scanGame, selectGame+`WHERE board_id = ? ORDER BY length, id LIMIT ?`, boardID, limit)
}

// Records returns up to limit of the games that are the best of their board,
// newest first, from the one before an id.
func (q *Queries) Records(ctx context.Context, problem string, before int64, limit int) ([]Game, error) {
	return sqlite.All(ctx, q.db, scanGame, selectGame+`
		WHERE g.problem = ? AND g.id < ?
			AND g.id = (SELECT id FROM games WHERE board_id = g.board_id ORDER BY length, id LIMIT 1)
		ORDER BY g.id DESC LIMIT ?`, problem, before, limit)
}
