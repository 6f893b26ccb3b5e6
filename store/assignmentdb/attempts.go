package assignmentdb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Member is a person in an assignment.
type Member struct {
	PersonID int64
	Person   string
	Due      time.Time // with their extension
}

// Members returns, by name, an assignment's people whose ids are from first to last.
func (q *Queries) Members(ctx context.Context, a Assignment, first, last int64) ([]Member, error) {
	return sqlite.All(ctx, q.db, func(rows *sql.Rows) (m Member, err error) {
		var due int64
		err = rows.Scan(&m.PersonID, &m.Person, &due)
		m.Due = sqlite.Time(max(due, a.Due.UnixMicro()))
		return m, err
	}, `SELECT u.id, u.name, p.extended_to FROM assignment_people p JOIN users u ON u.id = p.user_id
		WHERE p.assignment_id = ? AND p.user_id BETWEEN ? AND ? ORDER BY u.name_key -- scans: one assignment's people`, a.ID, first, last)
}

// An Attempt is what a grade needs of an attempt.
type Attempt struct {
	ID, PersonID                 int64
	Sent                         time.Time
	Verdict, FailedTest, Mistake string
}

// Attempts returns those people's attempts at a problem since the opening, oldest first for each.
func (q *Queries) Attempts(ctx context.Context, a Assignment, first, last int64, problem string) ([]Attempt, error) {
	return sqlite.All(ctx, q.db, func(rows *sql.Rows) (a Attempt, err error) {
		var sent int64
		err = rows.Scan(&a.ID, &a.PersonID, &sent, &a.Verdict, &a.FailedTest, &a.Mistake)
		a.Sent = sqlite.Time(sent)
		return a, err
	}, `SELECT id, owner_id, created_at, verdict, failed_test, mistake FROM attempts
		WHERE problem = ? AND owner_id BETWEEN ? AND ? AND created_at >= ? ORDER BY owner_id, created_at`, problem, first, last, a.Opens.UnixMicro())
}

// A Credit says that an attempt counts for an assignment.
type Credit struct {
	ID    int64
	Title string
	Late  bool
}

// Credits returns the assignments that an attempt counts for.
func (q *Queries) Credits(ctx context.Context, ownerID int64, problem string, sent time.Time) ([]Credit, error) {
	return sqlite.All(ctx, q.db, func(rows *sql.Rows) (c Credit, err error) {
		err = rows.Scan(&c.ID, &c.Title, &c.Late)
		return c, err
	}, `SELECT a.id, a.title, ?3 > max(a.due_at, p.extended_to)
		FROM assignment_problems ap JOIN assignments a ON a.id = ap.assignment_id
		JOIN assignment_people p ON p.assignment_id = a.id AND p.user_id = ?1
		WHERE ap.problem = ?2 AND a.opens_at <= ?3`, ownerID, problem, sent.UnixMicro())
}
