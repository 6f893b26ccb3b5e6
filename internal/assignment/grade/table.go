// Package grade turns attempts into standings and grades. It reads nothing itself.
package grade

import (
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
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
	assignmentdb.Member
	Cells        []Cell // one for each problem
	Solved, Late int
}

// A Table is an assignment with the rows that one person may see, by name.
type Table struct {
	assignmentdb.Assignment
	Rows []Row
}

// Own returns the row of a person, or nil.
func (t Table) Own(personID int64) *Row {
	for i := range t.Rows {
		if t.Rows[i].PersonID == personID {
			return &t.Rows[i]
		}
	}
	return nil
}

// NewTable returns a table in which nobody has tried anything.
func NewTable(a assignmentdb.Assignment, members []assignmentdb.Member) Table {
	t := Table{a, make([]Row, len(members))}
	for i, m := range members {
		t.Rows[i] = Row{Member: m, Cells: slices.Repeat([]Cell{{Status: Untried}}, len(a.Problems))}
	}
	return t
}

// Count enters the attempts at one problem, each person's oldest first.
func (t Table) Count(column int, attempts []assignmentdb.Attempt) {
	for _, a := range attempts {
		if row := t.Own(a.PersonID); row != nil && tester.Verdict(a.Verdict) != tester.JudgeError {
			row.count(&row.Cells[column], a)
		}
	}
}

func (r *Row) count(c *Cell, a assignmentdb.Attempt) {
	if a.Verdict != "" {
		c.Attempts++
	}
	if !c.SolvedAt.IsZero() {
		return
	}
	c.AttemptID, c.Verdict, c.failedTest, c.mistake = a.ID, tester.Verdict(a.Verdict), a.FailedTest, a.Mistake
	switch {
	case c.Verdict == tester.Accepted && a.Sent.After(r.Due):
		c.Status, c.SolvedAt, r.Late = Late, a.Sent, r.Late+1
	case c.Verdict == tester.Accepted:
		c.Status, c.SolvedAt, r.Solved = Solved, a.Sent, r.Solved+1
	case c.Verdict == "":
		c.Status = Judging
	case c.Status != Judging:
		c.Status = Tried
	}
}

// ShowTo leaves only what a student may see.
func (t Table) ShowTo(personID int64) {
	for _, row := range t.Rows {
		for i, c := range row.Cells {
			row.Cells[i] = Cell{Status: c.Status, Attempts: c.Attempts, SolvedAt: c.SolvedAt}
			if row.PersonID == personID {
				row.Cells[i].AttemptID, row.Cells[i].Verdict = c.AttemptID, c.Verdict
			}
		}
	}
}
