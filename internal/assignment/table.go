package assignment

import (
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Status is where one person stands on one problem.
type Status string

// The statuses. A judge error is no one's fault, so it counts as no attempt.
const (
	Untried Status = "untried"
	Judging Status = "judging" // not solved yet, and an attempt awaits its verdict
	Tried   Status = "tried"
	Late    Status = "late" // solved after the person's due time
	Solved  Status = "solved"
)

// A Cell is one person's work on one problem.
type Cell struct {
	Status   Status
	Attempts int // that were judged
	SolvedAt time.Time

	// The rest is for admins and the person alone. AttemptID is the first accepted
	// attempt, or else the last one.
	AttemptID int64
	Verdict   tester.Verdict
	// These are of the last attempt, and for admins alone.
	failedTest, mistake string
}

// A Row is one person's work on an assignment.
type Row struct {
	PersonID     int64
	Person       string
	Due          time.Time // with their extension
	Cells        []Cell    // one for each problem
	Solved, Late int
}

// A Table is an assignment with the rows that one person may see, by name.
type Table struct {
	Assignment
	Rows []Row
}

// Own returns the row of a person, or nil.
func (t Table) Own(by account.Actor) *Row {
	for i := range t.Rows {
		if t.Rows[i].PersonID == by.ID {
			return &t.Rows[i]
		}
	}
	return nil
}

// Table returns an assignment with everyone's row for an admin, or if it is
// shared, and otherwise with the person's own.
func (as *Assignments) Table(ctx context.Context, by account.Actor, id int64) (Table, error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return Table{}, err
	}
	return as.table(ctx, by, a, by.Admin || a.ShareStandings && a.Phase != Upcoming)
}

func (as *Assignments) table(ctx context.Context, by account.Actor, a Assignment, everyone bool) (t Table, err error) {
	first, last := by.ID, by.ID
	if everyone {
		first, last = 0, math.MaxInt64
	}
	t.Assignment = a
	t.Rows, err = sqlite.All(ctx, as.db, func(rows *sql.Rows) (r Row, err error) {
		var due int64
		err = rows.Scan(&r.PersonID, &r.Person, &due)
		r.Due, r.Cells = sqlite.Time(max(due, a.Due.UnixMicro())), make([]Cell, len(a.Problems))
		for i := range r.Cells {
			r.Cells[i].Status = Untried
		}
		return r, err
	}, `SELECT u.id, u.name, p.extended_to FROM assignment_people p JOIN users u ON u.id = p.user_id
		WHERE p.assignment_id = ? AND p.user_id BETWEEN ? AND ? ORDER BY u.name_key -- scans: one assignment's people`, a.ID, first, last)

	if err != nil {
		return t, err
	}
	rowOf := make(map[int64]*Row, len(t.Rows))
	for i := range t.Rows {
		rowOf[t.Rows[i].PersonID] = &t.Rows[i]
	}
	type column struct {
		cells []personCell
		err   error
	}
	read := func(p Problem) (c column) {
		c.cells, c.err = sqlite.All(ctx, as.db, scanCell, selectCells, a.ID, first, last, p.Slug, a.Opens.UnixMicro())
		return c
	}
	return t, inorder.Each(columnReaders, a.Problems, read, func(i int, c column) error {
		for _, cell := range c.cells {
			if row := rowOf[cell.personID]; row != nil { // they may have been added just now
				row.set(i, cell.shownTo(by))
			}
		}
		return c.err
	})
}

// columnReaders is how many problems are read at once, which is most of the work.
const columnReaders = 2

type personCell struct {
	personID int64
	Cell
}

// selectCells gives a row for each person who has tried a problem.
const selectCells = `
	SELECT g.user_id, g.judged, g.pending, coalesce(g.solved_at, 0), coalesce(g.accepted_id, g.last_id),
		coalesce(l.verdict, ''), coalesce(l.failed_test, ''), coalesce(l.mistake, '')
	FROM (
		SELECT p.user_id, sum(a.verdict != '') AS judged, max(a.verdict = '') AS pending, max(a.id) AS last_id,
			min(a.id) FILTER (WHERE a.verdict = 'accepted') AS accepted_id,
			min(a.created_at) FILTER (WHERE a.verdict = 'accepted') AS solved_at
		FROM assignment_people p CROSS JOIN attempts a ON a.problem = ?4 AND a.owner_id = p.user_id AND a.created_at >= ?5
		WHERE p.assignment_id = ?1 AND p.user_id BETWEEN ?2 AND ?3 AND a.verdict != 'judge-error'
		GROUP BY p.user_id) g
	LEFT JOIN attempts l ON l.id = iif(g.accepted_id IS NULL, g.last_id, NULL) -- scans: one assignment's people`

func scanCell(rows *sql.Rows) (c personCell, err error) {
	var (
		judged, pending, solvedAt int64
		verdict                   string
	)
	err = rows.Scan(&c.personID, &judged, &pending, &solvedAt, &c.AttemptID, &verdict, &c.failedTest, &c.mistake)
	c.Status, c.Attempts, c.Verdict = Tried, int(judged), tester.Verdict(verdict)
	switch {
	case solvedAt != 0:
		c.Status, c.Verdict, c.SolvedAt = Solved, tester.Accepted, sqlite.Time(solvedAt)
	case pending != 0:
		c.Status = Judging
	}
	return c, err
}

func (c personCell) shownTo(by account.Actor) Cell {
	if !by.Admin {
		c.failedTest, c.mistake = "", ""
		if by.ID != c.personID {
			c.AttemptID, c.Verdict = 0, ""
		}
	}
	return c.Cell
}

func (r *Row) set(i int, c Cell) {
	switch {
	case c.Status == Solved && c.SolvedAt.After(r.Due):
		c.Status = Late
		r.Late++
	case c.Status == Solved:
		r.Solved++
	}
	r.Cells[i] = c
}
