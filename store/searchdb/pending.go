package searchdb

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A PendingSearch is one try at a search, with all that it takes to run it.
type PendingSearch struct {
	ID, Try int64
	Board   boarddb.Board
	Game    []byte
}

const selectPending = `
	SELECT a.id, a.attempt, a.game, b.id, b.problem, b.text
	FROM analyses a CROSS JOIN boards b ON b.id = a.board_id WHERE a.state = 'pending' `

func scanPending(rows *sql.Rows) (p PendingSearch, err error) {
	err = rows.Scan(&p.ID, &p.Try, &p.Game, &p.Board.ID, &p.Board.Problem, &p.Board.Text)
	return p, err
}

// Next returns up to limit pending searches in the order that they
// should run, but none of the given ids.
func (q *Queries) Next(ctx context.Context, except []int64, limit int) ([]PendingSearch, error) {
	return sqlite.All(ctx, q.db, scanPending, selectPending+`
		AND a.id NOT IN (SELECT value FROM json_each(?)) ORDER BY a.priority, a.attempt, a.id LIMIT ?`, jsonList(except), limit)
}

// NewestSmall is [Queries.Next] for the searches that were asked for
// singly, of boards of up to a size in bytes. The newest is first, as its page is
// the likeliest to be open.
func (q *Queries) NewestSmall(ctx context.Context, except []int64, bytes, limit int) ([]PendingSearch, error) {
	return sqlite.All(ctx, q.db, scanPending, selectPending+`
		AND a.priority = 0 AND a.id NOT IN (SELECT value FROM json_each(?)) AND octet_length(b.text) <= ?
		ORDER BY a.attempt DESC, a.id DESC LIMIT ?`, jsonList(except), bytes, limit)
}

// ReviewedGame returns the id of a board's saved game with these moves, or
// errs.ErrNotFound.
func (q *Queries) ReviewedGame(ctx context.Context, boardID int64, moves []byte) (int64, error) {
	return sqlite.Value[int64](ctx, q.db, `SELECT id FROM games WHERE board_id = ? AND moves = ? LIMIT 1`, boardID, moves)
}

// PendingTry returns a try, or errs.ErrNotFound if it is not pending.
func (q *Queries) PendingTry(ctx context.Context, id, try int64) (PendingSearch, error) {
	return sqlite.One(ctx, q.db, scanPending, selectPending+`AND a.id = ? AND a.attempt = ?`, id, try)
}

// PendingTries returns, by id, the current try of each of these searches that is
// pending.
func (q *Queries) PendingTries(ctx context.Context, ids []int64) (tries map[int64]int64, err error) {
	err = q.db.Get(ctx, `
		SELECT json_group_object(CAST(a.id AS TEXT), a.attempt) FROM json_each(?) j CROSS JOIN analyses a ON a.id = j.value
		WHERE a.state = 'pending'`, []any{jsonList(ids)}, sqlite.AsJSON(&tries))
	return tries, err
}

// CountPending counts the pending searches.
func (q *Queries) CountPending(ctx context.Context) (int, error) {
	return sqlite.Value[int](ctx, q.db, `SELECT count(*) FROM analyses WHERE state = 'pending'`)
}

// jsonList passes any number of ids as one argument, for json_each.
func jsonList(ids []int64) string {
	text, _ := json.Marshal(append([]int64{}, ids...)) // numbers always encode
	return string(text)
}
