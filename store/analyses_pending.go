package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/contestarchive/contest-archive/internal/sqlite"
)

// A PendingAnalysis is an attempt at a search, with all that it takes to run it.
type PendingAnalysis struct {
	ID, Attempt int64
	Board       Board
	Game        []byte
}

const selectPending = `
	SELECT a.id, a.attempt, a.game, b.id, b.problem, b.text
	FROM analyses a CROSS JOIN boards b ON b.id = a.board_id WHERE a.state = 'pending' `

func scanPending(rows *sql.Rows) (p PendingAnalysis, err error) {
	err = rows.Scan(&p.ID, &p.Attempt, &p.Game, &p.Board.ID, &p.Board.Problem, &p.Board.Text)
	return p, err
}

// NextAnalyses returns up to limit pending searches in the order that they
// should run, but none of the given ids.
func (db *DB) NextAnalyses(ctx context.Context, except []int64, limit int) ([]PendingAnalysis, error) {
	return sqlite.All(ctx, db.file, scanPending, selectPending+`
		AND a.id NOT IN (SELECT value FROM json_each(?)) ORDER BY a.priority, a.attempt, a.id LIMIT ?`, jsonList(except), limit)
}

// NewestSmallAnalyses is [DB.NextAnalyses] for the searches that were asked for
// singly, of boards of up to so many bytes. The newest is first, as its page is
// the likeliest to be open.
func (db *DB) NewestSmallAnalyses(ctx context.Context, except []int64, bytes, limit int) ([]PendingAnalysis, error) {
	return sqlite.All(ctx, db.file, scanPending, selectPending+`
		AND a.priority = 0 AND a.id NOT IN (SELECT value FROM json_each(?)) AND octet_length(b.text) <= ?
		ORDER BY a.attempt DESC, a.id DESC LIMIT ?`, jsonList(except), bytes, limit)
}

// ReviewedGame returns the id of a board's saved game with these moves, or
// [ErrNotFound].
func (db *DB) ReviewedGame(ctx context.Context, boardID int64, moves []byte) (int64, error) {
	scan := func(rows *sql.Rows) (id int64, err error) {
		err = rows.Scan(&id)
		return id, err
	}
	return sqlite.One(ctx, db.file, scan, `SELECT id FROM games WHERE board_id = ? AND moves = ? LIMIT 1`, boardID, moves)
}

// PendingAnalysis returns an attempt, or [ErrNotFound] if it is not pending.
func (db *DB) PendingAnalysis(ctx context.Context, id, attempt int64) (PendingAnalysis, error) {
	return sqlite.One(ctx, db.file, scanPending, selectPending+`AND a.id = ? AND a.attempt = ?`, id, attempt)
}

// PendingAttempts returns, by id, the attempt of each of these searches that is
// pending.
func (db *DB) PendingAttempts(ctx context.Context, ids []int64) (map[int64]int64, error) {
	attempts := map[int64]int64{}
	err := db.file.Each(ctx, `
		SELECT a.id, a.attempt FROM json_each(?) j CROSS JOIN analyses a ON a.id = j.value WHERE a.state = 'pending'`,
		[]any{jsonList(ids)}, func(rows *sql.Rows) error {
			var id, attempt int64
			err := rows.Scan(&id, &attempt)
			attempts[id] = attempt
			return err
		})
	return attempts, err
}

// CountPending counts the pending searches.
func (db *DB) CountPending(ctx context.Context) (n int, err error) {
	err = db.file.Get(ctx, `SELECT count(*) FROM analyses WHERE state = 'pending'`, nil, &n)
	return n, err
}

// jsonList passes any number of ids as one argument, for json_each.
func jsonList(ids []int64) string {
	text, _ := json.Marshal(append([]int64{}, ids...)) // numbers always encode
	return string(text)
}
