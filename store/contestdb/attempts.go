package contestdb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// EachAttempt gives each attempt at a problem that was sent from one time until before
// another, with only the fields that a ranking needs. The attempt is valid during the call.
func (q *Queries) EachAttempt(ctx context.Context, slug string, from, until time.Time, use func(*assignmentdb.Attempt)) error {
	var (
		a    assignmentdb.Attempt
		sent int64
		into = []any{&a.ID, &a.PersonID, &sent, &a.Verdict, &a.Points, &a.MaxPoints}
	)
	return q.db.Each(ctx, `SELECT id, owner_id, created_at, verdict, points, max_points FROM attempts INDEXED BY attempts_for_standings
		WHERE problem = ? AND created_at >= ? AND created_at < ?`, []any{slug, from.UnixMicro(), until.UnixMicro()},
		func(rows *sql.Rows) error {
			err := rows.Scan(into...)
			if a.Sent = sqlite.Time(sent); err == nil {
				use(&a)
			}
			return err
		})
}
