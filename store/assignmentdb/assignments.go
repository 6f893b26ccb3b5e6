// Package assignmentdb stores assignments, and reads the attempts that count for them.
package assignmentdb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Queries read and write assignments. They check nothing.
type Queries struct{ db *sqlite.DB }

// New returns the queries on an open file.
func New(db *sqlite.DB) *Queries { return &Queries{db} }

// Limits, which the form shows too.
const (
	MaxTitle       = 120 // characters
	MaxPoints      = 1000
	DefaultPoints  = 100
	MaxPenalty     = 1000 // minutes
	DefaultPenalty = 20
)

// Settings are what an admin chooses for everyone in an assignment.
type Settings struct {
	Title      string
	Opens, Due time.Time
	// Zone names the time zone that those were given in. It may be empty.
	Zone string
	// HideProblems keeps its packaged problems out of public view until it opens.
	HideProblems bool
	// HoldExplanations keeps all that secret tests showed from students, from the
	// opening to the due time.
	HoldExplanations bool
	// AllowSuggestions lets students ask for an edit that mends their program while it is open.
	AllowSuggestions bool
	// ShareStandings lets its people see where the others stand.
	ShareStandings bool
	// LatePenalty is the percentage of its points that an attempt loses for each day,
	// or part of one, that it is late.
	LatePenalty int
	Ranking
}

// A Ranking makes an assignment a contest. The zero Ranking does not.
type Ranking struct {
	Rules   rank.Rules
	Penalty int // minutes for a rejected attempt, by ICPC rules
	// Freeze is how long before the end the scoreboard stops showing verdicts.
	Freeze time.Duration
	Public bool // anyone who may read the archive sees the scoreboard
}

// IsContest reports whether there is a ranking.
func (r Ranking) IsContest() bool { return r.Rules != "" }

// LateFrom returns the first instant that is late for a due time. A due time is given
// and shown to the minute, so all of that minute is in time.
func LateFrom(due time.Time) time.Time { return due.Add(time.Minute) }

// DueFor is the inverse of [LateFrom]. A contest is given by its end, and stored with this due time.
func DueFor(end time.Time) time.Time { return end.Add(-time.Minute) }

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
	ID, Revision int64
	Settings
	Phase  Phase
	OwnDue time.Time // Due, or the person's extension
	// Problems is empty for a student until it opens.
	Problems []Problem
}

// A Problem is one of an assignment's problems.
type Problem struct {
	Slug   string
	Points int // what solving it in time earns
	// Withheld says that the assignment does not show the problem to its people, so
	// they see it only if everyone does.
	Withheld bool

	// These are the catalog's, and are not stored here.
	Title   string
	Version int
}

// selectAssignments selects those that a person (?1) is in or, with ?2, all. An imported
// contest is nobody's work, and is left to package contestdb.
const selectAssignments = `
	SELECT a.id, a.revision, a.title, a.opens_at, a.due_at, coalesce(m.due_at, a.due_at), a.zone,
		a.hide_problems, a.hold_explanations, a.allow_suggestions, a.share_standings, a.late_penalty,
		a.ranking, a.penalty_minutes, a.freeze, a.public_scoreboard
	FROM assignments a -- scans: one person's assignments
	LEFT JOIN (SELECT DISTINCT * FROM assignment_members WHERE user_id = ?1) m ON m.assignment_id = a.id
	WHERE (?2 OR m.user_id IS NOT NULL) AND a.id NOT IN (SELECT assignment_id FROM imported_contests) `

func (q *Queries) scan(rows *sql.Rows) (a Assignment, err error) {
	var opens, due, ownDue int64
	err = rows.Scan(&a.ID, &a.Revision, &a.Title, &opens, &due, &ownDue, &a.Zone,
		&a.HideProblems, &a.HoldExplanations, &a.AllowSuggestions, &a.ShareStandings, &a.LatePenalty,
		&a.Rules, &a.Penalty, &a.Freeze, &a.Public)
	a.Freeze *= time.Microsecond
	a.Opens, a.Due, a.OwnDue = sqlite.Time(opens), sqlite.Time(due), sqlite.Time(ownDue)
	switch now := q.db.Now(); {
	case now.Before(a.Opens):
		a.Phase = Upcoming
	case now.Before(LateFrom(a.OwnDue)):
		a.Phase = Open
	default:
		a.Phase = Past
	}
	return a, err
}

// Find returns an assignment that a person is in or, with all, any. It has no problems yet.
func (q *Queries) Find(ctx context.Context, personID int64, all bool, id int64) (Assignment, error) {
	return sqlite.One(ctx, q.db, q.scan, selectAssignments+`AND a.id = ?3`, personID, all, id)
}

// List is Find for the newest assignments below an id.
func (q *Queries) List(ctx context.Context, personID int64, all bool, before int64, limit int) ([]Assignment, error) {
	return sqlite.All(ctx, q.db, q.scan, selectAssignments+`AND a.id < ?3 ORDER BY a.id DESC LIMIT +?4`, personID, all, before, limit)
}

// DueAfter is Find for the assignments that are due after a time, soonest first.
func (q *Queries) DueAfter(ctx context.Context, personID int64, all bool, t time.Time) ([]Assignment, error) {
	return sqlite.All(ctx, q.db, q.scan, selectAssignments+`AND coalesce(m.due_at, a.due_at) > ?3 ORDER BY coalesce(m.due_at, a.due_at), a.id`,
		personID, all, t.UnixMicro())
}

// Problems returns an assignment's problems, in order.
func (q *Queries) Problems(ctx context.Context, id int64) ([]Problem, error) {
	return sqlite.All(ctx, q.db, func(rows *sql.Rows) (p Problem, err error) {
		err = rows.Scan(&p.Slug, &p.Points, &p.Withheld)
		return p, err
	}, `SELECT problem, points, withheld FROM assignment_problems WHERE assignment_id = ? ORDER BY position`, id)
}
