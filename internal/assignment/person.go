package assignment

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// overdueFor is how long unfinished work stays on a person's first page.
const overdueFor = 7 * 24 * time.Hour

// Current returns, each with the person's own row and the soonest due first, their
// assignments that are upcoming, open, or lately overdue.
func (as *Assignments) Current(ctx context.Context, by account.Actor) (current []Table, err error) {
	if by.ID == 0 {
		return nil, nil
	}
	found, err := sqlite.All(ctx, as.db, as.scan, selectAssignments+`
		WHERE p.user_id = ?1 AND max(a.due_at, p.extended_to) > ?2 ORDER BY max(a.due_at, p.extended_to), a.id -- scans: one person's assignments`,
		by.ID, as.db.Now().Add(-overdueFor).UnixMicro())
	for _, a := range found {
		if err := as.addProblems(ctx, by, &a); err != nil {
			return nil, err
		}
		t, err := as.table(ctx, by, a, false)
		if err != nil {
			return nil, err
		}
		if row := t.Own(by); row != nil && (a.Phase != Past || row.Solved+row.Late < len(row.Cells)) {
			current = append(current, t)
		}
	}
	return current, err
}

// A Credit says that an attempt counts for an assignment.
type Credit struct {
	ID    int64
	Title string
	Late  bool
}

// Credits returns the assignments that an attempt counts for. The caller has read
// the attempt, and so knows that the person may see it.
func (as *Assignments) Credits(ctx context.Context, ownerID int64, problem string, sent time.Time) ([]Credit, error) {
	return sqlite.All(ctx, as.db, func(rows *sql.Rows) (c Credit, err error) {
		err = rows.Scan(&c.ID, &c.Title, &c.Late)
		return c, err
	}, `SELECT a.id, a.title, ?3 > max(a.due_at, p.extended_to)
		FROM assignment_problems ap JOIN assignments a ON a.id = ap.assignment_id
		JOIN assignment_people p ON p.assignment_id = a.id AND p.user_id = ?1
		WHERE ap.problem = ?2 AND a.opens_at <= ?3`, ownerID, problem, sent.UnixMicro())
}
