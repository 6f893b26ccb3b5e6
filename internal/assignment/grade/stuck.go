package grade

import (
	"slices"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

// A Cause is what stops a person's last attempt: a named mistake or what an experiment
// found, or else its verdict on a test.
type Cause struct {
	Problem assignmentdb.Problem
	Mistake string // completes "a program that …"
	Verdict tester.Verdict
	Test    string // empty after a compile error
}

// Stuck is the people who have not solved a problem, for one cause.
type Stuck struct {
	Cause
	People []StuckPerson
}

// A StuckPerson is someone with their last attempt.
type StuckPerson struct {
	Name      string
	AttemptID int64
}

// Stuck groups the unsolved cells of an admin's table by their cause, the largest
// group first.
func (t Table) Stuck() (groups []Stuck) {
	place := map[Cause]int{}
	for i, problem := range t.Problems {
		for _, row := range t.Rows {
			cell := row.Cells[i]
			if cell.Status != Tried && cell.Status != Partial {
				continue
			}
			cause := Cause{Problem: problem, Mistake: cell.last.Mistake}
			if cell.last.Mistake == "" {
				cause.Verdict, cause.Test = tester.Verdict(cell.last.Verdict), cell.last.FailedTest
			}
			at, ok := place[cause]
			if !ok {
				at, place[cause], groups = len(groups), len(groups), append(groups, Stuck{Cause: cause})
			}
			groups[at].People = append(groups[at].People, StuckPerson{row.Person, cell.last.ID})
		}
	}
	slices.SortStableFunc(groups, func(a, b Stuck) int { return len(b.People) - len(a.People) })
	return groups
}
