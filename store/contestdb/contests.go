// Package contestdb stores what a contest has beyond its assignment: messages, sittings,
// and the teams and attempts of one that was imported. Scoreboards are never stored.
package contestdb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Queries read and write contests. They check nothing but who may find one.
type Queries struct{ db *sqlite.DB }

// New returns the queries on an open file.
func New(db *sqlite.DB) *Queries { return &Queries{db} }

// A Clock runs for a contest's duration, from its start or from a sitting's.
type Clock struct {
	Start, End time.Time
	Phase      assignmentdb.Phase
	Elapsed    time.Duration // from 0 to the duration
}

// Duration returns how long the clock runs.
func (c Clock) Duration() time.Duration { return c.End.Sub(c.Start) }

func (q *Queries) clock(start time.Time, duration time.Duration) Clock {
	elapsed := q.db.Now().Sub(start)
	c := Clock{start, start.Add(duration), assignmentdb.Open, min(max(elapsed, 0), duration)}
	if elapsed < 0 {
		c.Phase = assignmentdb.Upcoming
	} else if elapsed >= duration {
		c.Phase = assignmentdb.Past
	}
	return c
}

// A Contest is one contest as one person sees it.
type Contest struct {
	ID    int64
	Title string
	assignmentdb.Ranking
	Clock
	Imported bool
	// Known is how much of an imported contest its files told. It is all of any other.
	Known time.Duration
	// HidesFrom is when the freeze starts to hide verdicts, or rank.Never once it is lifted.
	HidesFrom time.Duration
	Unfrozen  time.Time // when that was, if it was here

	Member  bool     // the person is one of its contestants
	Sitting *Sitting // theirs, or nil
}

// Frozen reports whether the freeze hides verdicts now.
func (c Contest) Frozen() bool { return c.Phase != assignmentdb.Upcoming && c.Elapsed >= c.HidesFrom }

// Over reports whether the contest has ended, and hides nothing.
func (c Contest) Over() bool { return c.Phase == assignmentdb.Past && !c.Frozen() }

// selectContests selects those that a person (?1, or NULL if signed out) may see or, with ?2, all.
const selectContests = `
	SELECT a.id, a.title, a.opens_at, a.due_at, a.ranking, a.penalty_minutes, a.freeze, a.public_scoreboard, a.unfrozen_at,
		i.known, (SELECT starts_at FROM freezes WHERE assignment_id = a.id), s.starts_at, coalesce(s.for_group, 0),
		EXISTS (SELECT 1 FROM assignment_members WHERE assignment_id = a.id AND user_id = ?1) AS member
	FROM assignments a
	LEFT JOIN imported_contests i ON i.assignment_id = a.id
	LEFT JOIN sittings s ON s.assignment_id = a.id AND s.user_id = ?1
		AND EXISTS (SELECT 1 FROM valid_sittings v WHERE v.assignment_id = a.id AND v.user_id = ?1)
	WHERE a.ranking != '' AND (?2 OR a.public_scoreboard OR member OR s.user_id IS NOT NULL) `

// person is the viewer as a parameter. Id 0 is whoever keeps an archive that has no accounts.
func person(by problemdb.Viewer) sql.Null[int64] {
	return sql.Null[int64]{V: by.ID, Valid: by.ID != 0 || by.Admin}
}

func (q *Queries) scanFor(by problemdb.Viewer) func(*sql.Rows) (Contest, error) {
	return func(rows *sql.Rows) (c Contest, err error) {
		var (
			opens, due, unfrozen     int64
			known, freezes, sitStart sql.Null[int64]
			sitting                  = Sitting{PersonID: by.ID}
		)
		err = rows.Scan(&c.ID, &c.Title, &opens, &due, &c.Rules, &c.Penalty, &c.Freeze, &c.Public, &unfrozen, &known, &freezes, &sitStart, &sitting.ForGroup, &c.Member)
		start := sqlite.Time(opens)
		c.Clock, c.Freeze = q.clock(start, assignmentdb.LateFrom(sqlite.Time(due)).Sub(start)), c.Freeze*time.Microsecond
		c.Known, c.HidesFrom = c.Duration(), rank.Never
		if c.Imported = known.Valid; c.Imported { // it is past, even if its date is wrong
			c.Known, c.Phase, c.Elapsed = time.Duration(known.V)*time.Microsecond, assignmentdb.Past, c.Duration()
		}
		if freezes.Valid {
			c.HidesFrom = sqlite.Time(freezes.V).Sub(start)
		} else if c.Freeze > 0 && !c.Imported {
			c.Unfrozen = sqlite.Time(unfrozen)
		}
		if sitStart.Valid {
			sitting.Clock = q.clock(sqlite.Time(sitStart.V), c.Duration())
			c.Sitting = &sitting
		}
		return c, err
	}
}

// Find returns a contest that a person may see.
func (q *Queries) Find(ctx context.Context, by problemdb.Viewer, id int64) (Contest, error) {
	return sqlite.One(ctx, q.db, q.scanFor(by), selectContests+`AND a.id = ?3`, person(by), by.Admin, id)
}

// List is Find for the newest contests below an id.
func (q *Queries) List(ctx context.Context, by problemdb.Viewer, before int64, limit int) ([]Contest, error) {
	return sqlite.All(ctx, q.db, q.scanFor(by), selectContests+`AND a.id < ?3 ORDER BY a.id DESC LIMIT ?4`, person(by), by.Admin, before, limit)
}

// Running returns the contests that a person is competing in or sitting now.
func (q *Queries) Running(ctx context.Context, by problemdb.Viewer) ([]Contest, error) {
	now := q.db.Now()
	return sqlite.All(ctx, q.db, q.scanFor(by), selectContests+`AND (a.opens_at <= ?3 AND a.due_at > ?4 AND member
		OR s.starts_at <= ?3 AND s.starts_at + a.due_at - a.opens_at > ?4) -- scans: the contests, which are few`,
		person(by), by.Admin, now.UnixMicro(), assignmentdb.DueFor(now).UnixMicro())
}

// Unfreeze shows everyone the verdicts that a contest's freeze hid. Doing so again changes nothing.
func (q *Queries) Unfreeze(ctx context.Context, id int64) error {
	return q.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`UPDATE assignments SET unfrozen_at = ?2 WHERE id = (SELECT assignment_id FROM freezes WHERE assignment_id = ?1)`, id, tx.Now().UnixMicro())
	})
}
