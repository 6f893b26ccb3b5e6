package searchdb

import (
	"context"
	"database/sql"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// An Origin is a submission's case that holds a board.
type Origin struct {
	SubmissionID int64
	Name         string // the submission's
	Case         int
}

// BoardOrigin returns the first case that holds a board, of the submissions that
// are not hidden, or errs.ErrNotFound.
func (q *Queries) BoardOrigin(ctx context.Context, boardID int64) (Origin, error) {
	scan := func(rows *sql.Rows) (o Origin, err error) {
		err = rows.Scan(&o.SubmissionID, &o.Name, &o.Case)
		return o, err
	}
	return sqlite.One(ctx, q.db, scan, `
		SELECT s.id, s.name, c.number FROM cases c
		CROSS JOIN judgements j ON j.result_id = c.result_id
		CROSS JOIN submissions s ON s.id = j.submission_id AND s.result_id = c.result_id
		WHERE c.board_id = ? AND NOT s.hidden ORDER BY c.result_id, c.number LIMIT 1`, boardID)
}

// FirstPending returns up to limit pending searches, without their boards, in the
// order that they should run.
func (q *Queries) FirstPending(ctx context.Context, except []int64, limit int) ([]Search, error) {
	return sqlite.All(ctx, q.db, scanSearch, `
		SELECT 0, a.board_id, `+searchColumns+` FROM analyses a
		WHERE a.state = 'pending' AND a.id NOT IN (SELECT value FROM json_each(?))
		ORDER BY a.priority, a.attempt, a.id LIMIT ?`, jsonList(except), limit)
}
