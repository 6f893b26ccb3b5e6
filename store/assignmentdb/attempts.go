package assignmentdb

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Member is a person in an assignment.
type Member struct {
	PersonID int64
	Person   string
	Due      time.Time // with their extension
}

// Members returns an assignment's people by name: all, or else only one.
func (q *Queries) Members(ctx context.Context, personID int64, all bool, id int64) ([]Member, error) {
	members, err := sqlite.All(ctx, q.db, func(rows *sql.Rows) (m Member, err error) {
		var due int64
		err = rows.Scan(&m.PersonID, &m.Person, &due)
		m.Due = sqlite.Time(due)
		return m, err
	}, `SELECT u.id, u.name, m.due_at FROM assignment_members m CROSS JOIN users u ON u.id = m.user_id
		WHERE m.assignment_id = ?3 AND (?2 OR m.user_id = ?1) ORDER BY u.name_key -- scans: one assignment's people`, personID, all, id)
	return slices.Compact(members), err // someone may have been chosen in two ways
}

// An Attempt is what a grade needs of an attempt.
type Attempt struct {
	ID, PersonID      int64
	Sent              time.Time
	Verdict           string // empty until it is judged
	Points, MaxPoints sql.NullFloat64
	Version           int // of the problem that judged it
	RejudgeFailed     bool
	FailedTest        string
	Mistake           string
}

// SetResult replaces the verdict and the points, which may be nil.
func (a *Attempt) SetResult(verdict string, points, maxPoints *float64) {
	nullable := func(points *float64) sql.NullFloat64 {
		if points == nil {
			return sql.NullFloat64{}
		}
		return sql.NullFloat64{Float64: *points, Valid: true}
	}
	a.Verdict, a.Points, a.MaxPoints = verdict, nullable(points), nullable(maxPoints)
}

// A Selection chooses attempts at one problem.
type Selection struct {
	Problem                 Problem
	Since                   time.Time
	FirstPerson, LastPerson int64
	// SkipFailures leaves out the attempts that are known to earn nothing, which are
	// most of them.
	SkipFailures bool
}

// Attempts returns the selected attempts by person, and each person's oldest first.
func (q *Queries) Attempts(ctx context.Context, s Selection) ([]Attempt, error) {
	var (
		a    Attempt
		sent int64
		into = []any{&a.ID, &a.PersonID, &sent, &a.Verdict, &a.Points, &a.MaxPoints, &a.Version, &a.RejudgeFailed, &a.FailedTest, &a.Mistake}
	)
	return sqlite.All(ctx, q.db, func(rows *sql.Rows) (Attempt, error) {
		err := rows.Scan(into...)
		a.Sent = sqlite.Time(sent)
		return a, err
	}, `SELECT id, owner_id, created_at, verdict, points, max_points, version, rejudge_failed, failed_test, mistake FROM attempts
		WHERE problem = ? AND owner_id BETWEEN ? AND ? AND created_at >= ?
			AND (NOT ? OR verdict = 'accepted' OR verdict = '' OR verdict = 'judge-error' OR points > 0 OR rejudge_failed OR version != ?)
		ORDER BY owner_id, created_at`,
		s.Problem.Slug, s.FirstPerson, s.LastPerson, s.Since.UnixMicro(), s.SkipFailures, s.Problem.Version)
}

// Frozen returns the ids of the attempts at a problem whose verdicts a contest's freeze
// hides from other people, but for one contest's if except is not 0. Call it after reading
// the attempts, so that none comes between.
func (q *Queries) Frozen(ctx context.Context, slug string, except int64) (map[int64]bool, error) {
	ids, err := sqlite.All(ctx, q.db, sqlite.Column[int64], `SELECT attempt_id FROM frozen_attempts WHERE problem = ? AND assignment_id != ?`, slug, except)
	frozen := make(map[int64]bool, len(ids))
	for _, id := range ids {
		frozen[id] = true
	}
	return frozen, err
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
		var due int64
		err = rows.Scan(&c.ID, &c.Title, &due)
		c.Late = !sent.Before(LateFrom(sqlite.Time(due)))
		return c, err
	}, `SELECT DISTINCT a.id, a.title, m.due_at
		FROM assignment_members m JOIN assignment_problems ap USING (assignment_id) JOIN assignments a ON a.id = m.assignment_id
		WHERE m.user_id = ? AND ap.problem = ? AND m.opens_at <= ? ORDER BY a.id -- scans: one person's assignments`, ownerID, problem, sent.UnixMicro())
}
