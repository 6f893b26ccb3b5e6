package problemdb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// This file is the one place that decides what a person may see of a problem at a
// time. It is all derived, from the problem's own switch and from its assignments.

// A Viewer is whoever asks. The zero Viewer is signed out.
type Viewer struct {
	ID    int64
	Admin bool
}

// arg is the viewer as the parameter ?1 of visible.
func (v Viewer) arg() sql.Null[int64] { return sql.Null[int64]{V: v.ID, Valid: !v.Admin} }

// visible is the condition for a row of problems to be seen by a viewer (?1) at a
// time (?2). An admin sees every problem. Everyone sees one that is neither hidden
// nor kept for an assignment that has yet to open. And an assignment's people see
// its problems from its opening on, whatever else hides them. So does someone who
// sits a contest, from their own start.
const visible = `(?1 IS NULL
	OR NOT hidden AND slug NOT IN (` + keptProblems + `)
	OR slug IN (SELECT ap.problem FROM assignment_members m JOIN assignment_problems ap USING (assignment_id)
		WHERE m.user_id = ?1 AND m.opens_at <= ?2 AND NOT ap.withheld)
	OR slug IN (SELECT ap.problem FROM sitting_members m JOIN assignment_problems ap USING (assignment_id)
		WHERE m.user_id = ?1 AND m.opens_at <= ?2 AND NOT ap.withheld))`

const isKept = `?1 IS NULL AND slug IN (` + keptProblems + `)`

const keptProblems = `SELECT ap.problem FROM assignments a CROSS JOIN assignment_problems ap ON ap.assignment_id = a.id
	WHERE a.opens_at > ?2 AND a.hide_problems`

// Dues are the latest due times that bind a person at a problem. Only assignments
// that have opened count, so that nothing gives away one that has not. Each is zero
// if there is no such assignment. A sitting of a contest binds only its own person.
type Dues struct {
	// Own is of the assignments that they are in, with their extensions.
	Own time.Time
	// Held is of those that hold back explanations. These bind outsiders too, or one
	// of them could fetch an explanation for a friend.
	Held time.Time
	// Unaided is of those that allow no suggested edits. These bind outsiders too.
	Unaided time.Time
}

// Dues returns a person's due times at a problem, built-in or packaged.
func (ps *Problems) Dues(ctx context.Context, personID int64, slug string) (d Dues, err error) {
	err = ps.db.Get(ctx, `
		SELECT max(own), max(held), max(unaided) FROM (
		SELECT m.due_at AS own, iif(a.hold_explanations, coalesce(m.due_at, a.due_at), NULL) AS held,
			iif(a.allow_suggestions, NULL, coalesce(m.due_at, a.due_at)) AS unaided
		FROM assignment_problems ap JOIN assignments a ON a.id = ap.assignment_id
		LEFT JOIN (SELECT * FROM assignment_members WHERE user_id = ?1) m ON m.assignment_id = a.id
		WHERE ap.problem = ?3 AND coalesce(m.opens_at, a.opens_at) <= ?2
		UNION ALL
		SELECT m.due_at, m.due_at, m.due_at FROM sitting_members m JOIN assignment_problems ap USING (assignment_id)
		WHERE m.user_id = ?1 AND ap.problem = ?3 AND m.opens_at <= ?2) -- scans: one person's assignments`,
		[]any{personID, ps.db.Now().UnixMicro(), slug}, sqlite.AsTime(&d.Own), sqlite.AsTime(&d.Held), sqlite.AsTime(&d.Unaided))
	return d, err
}
