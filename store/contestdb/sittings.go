package contestdb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Sitting is one person's own run through a past contest.
type Sitting struct {
	PersonID int64
	Person   string
	Clock
	ForGroup bool // an admin set it, and only an admin can cancel it
}

// Sittings returns a contest's sittings, the latest first and then by name.
func (q *Queries) Sittings(ctx context.Context, c Contest) ([]Sitting, error) {
	return sqlite.All(ctx, q.db, func(rows *sql.Rows) (s Sitting, err error) {
		var start int64
		err = rows.Scan(&s.PersonID, &s.Person, &start, &s.ForGroup)
		s.Clock = q.clock(sqlite.Time(start), c.Duration())
		return s, err
	}, `SELECT s.user_id, coalesce(u.name, 'Guest'), s.starts_at, s.for_group FROM valid_sittings s LEFT JOIN users u ON u.id = s.user_id
		WHERE s.assignment_id = ? ORDER BY s.starts_at DESC, u.name_key -- scans: one contest's sittings`, c.ID)
}

// noLongerValid is true of a sitting from before its contest was moved. A new one replaces it.
const noLongerValid = `NOT EXISTS (SELECT 1 FROM valid_sittings v WHERE v.assignment_id = sittings.assignment_id AND v.user_id = sittings.user_id)`

// Sit starts a person's sitting now, unless they have one.
func (q *Queries) Sit(ctx context.Context, id, personID int64) error {
	return q.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`INSERT INTO sittings VALUES (?1, ?2, ?3, 0)
			ON CONFLICT DO UPDATE SET starts_at = ?3, for_group = 0 WHERE `+noLongerValid, id, personID, tx.Now().UnixMicro())
	})
}

// SitGroup sets the start of the sittings of a group's people, but for those that have
// begun. It returns how many it set.
func (q *Queries) SitGroup(ctx context.Context, id, groupID int64, start time.Time) (set int64, err error) {
	err = q.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		set, err = tx.Update(`INSERT INTO sittings SELECT ?1, user_id, ?3, 1 FROM group_members WHERE group_id = ?2
			ON CONFLICT DO UPDATE SET starts_at = ?3, for_group = 1 WHERE starts_at > ?4 OR `+noLongerValid, id, groupID, start.UnixMicro(), tx.Now().UnixMicro())
		return err
	})
	return set, err
}

// CancelSitting removes a sitting, if it still has that start. Its attempts stay.
func (q *Queries) CancelSitting(ctx context.Context, id, personID int64, start time.Time) error {
	return q.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`DELETE FROM sittings WHERE assignment_id = ? AND user_id = ? AND starts_at = ?`, id, personID, start.UnixMicro())
	})
}
