// Package assignmentdb stores assignments, and reads the attempts that count for them.
package assignmentdb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Queries read and write assignments. They check nothing.
type Queries struct{ db *sqlite.DB }

// New returns the queries on an open file.
func New(db *sqlite.DB) *Queries { return &Queries{db} }

// MaxTitle is the most characters in a title.
const MaxTitle = 120

// Settings are what an admin chooses for everyone in an assignment.
type Settings struct {
	Title      string
	Opens, Due time.Time
	// HoldExplanations keeps all that secret tests showed from students until the
	// due time.
	HoldExplanations bool
	// ShareStandings lets its people see where the others stand.
	ShareStandings bool
}

// A Phase is how far an assignment has come, for one person.
type Phase string

// The phases.
const (
	Upcoming Phase = "upcoming"
	Open     Phase = "open"
	Past     Phase = "past"
)

// An Assignment is one assignment as one person sees it.
type Assignment struct {
	ID int64
	Settings
	Phase Phase
	// Member says whether the person is in it. OwnDue is Due, or their extension.
	Member bool
	OwnDue time.Time
	// Problems is empty for a student until it opens.
	Problems []Problem
}

// A Problem is one of an assignment's problems.
type Problem struct{ Slug, Title string }

// selectAssignments takes the id of whoever asks as ?1.
const selectAssignments = `SELECT a.id, a.title, a.opens_at, a.due_at, a.hold_explanations, a.share_standings,
		p.user_id IS NOT NULL, max(a.due_at, coalesce(p.extended_to, 0))
	FROM assignments a LEFT JOIN assignment_people p ON p.assignment_id = a.id AND p.user_id = ?1 `

func (q *Queries) scan(rows *sql.Rows) (a Assignment, err error) {
	var opens, due, ownDue int64
	err = rows.Scan(&a.ID, &a.Title, &opens, &due, &a.HoldExplanations, &a.ShareStandings, &a.Member, &ownDue)
	a.Opens, a.Due, a.OwnDue = sqlite.Time(opens), sqlite.Time(due), sqlite.Time(ownDue)
	switch now := q.db.Now(); {
	case now.Before(a.Opens):
		a.Phase = Upcoming
	case now.After(a.OwnDue):
		a.Phase = Past
	default:
		a.Phase = Open
	}
	return a, err
}

// Find returns an assignment that a person is in or, with all, any.
func (q *Queries) Find(ctx context.Context, personID int64, all bool, id int64) (Assignment, error) {
	return sqlite.One(ctx, q.db, q.scan, selectAssignments+`WHERE a.id = ?2 AND (?3 OR p.user_id IS NOT NULL)`, personID, id, all)
}

// List is Find for the newest assignments below an id.
func (q *Queries) List(ctx context.Context, personID int64, all bool, before int64, limit int) ([]Assignment, error) {
	return sqlite.All(ctx, q.db, q.scan, selectAssignments+`WHERE a.id < ?2 AND (?3 OR p.user_id IS NOT NULL) ORDER BY a.id DESC LIMIT +?4`, personID, before, all, limit)
}

// DueAfter returns a person's assignments that are due after a time, soonest first.
func (q *Queries) DueAfter(ctx context.Context, personID int64, t time.Time) ([]Assignment, error) {
	return sqlite.All(ctx, q.db, q.scan, selectAssignments+`
		WHERE p.user_id = ?1 AND max(a.due_at, p.extended_to) > ?2 ORDER BY max(a.due_at, p.extended_to), a.id -- scans: one person's assignments`, personID, t.UnixMicro())
}

// Slugs returns an assignment's problems, in order.
func (q *Queries) Slugs(ctx context.Context, id int64) ([]string, error) {
	return slugsOf(ctx, q.db, id)
}

func slugsOf(ctx context.Context, q sqlite.Querier, id int64) ([]string, error) {
	return sqlite.All(ctx, q, sqlite.Column[string], `SELECT problem FROM assignment_problems WHERE assignment_id = ? ORDER BY position`, id)
}

// HeldUntil returns the latest due time, for a person, of the assignments that hold back a problem's explanations.
func (q *Queries) HeldUntil(ctx context.Context, personID int64, problem string) (time.Time, error) {
	var until int64
	err := q.db.Get(ctx, `
		SELECT coalesce(max(max(a.due_at, coalesce(p.extended_to, 0))), 0)
		FROM assignment_problems ap JOIN assignments a ON a.id = ap.assignment_id
		LEFT JOIN assignment_people p ON p.assignment_id = a.id AND p.user_id = ?
		WHERE ap.problem = ? AND a.hold_explanations`, []any{personID, problem}, &until)
	return sqlite.Time(until), err
}
