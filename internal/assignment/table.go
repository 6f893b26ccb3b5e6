package assignment

import (
	"context"
	"math"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

// Table returns an assignment with everyone's row for an admin, or if it is
// shared, and otherwise with the person's own.
func (as *Assignments) Table(ctx context.Context, by account.Actor, id int64) (grade.Table, error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return grade.Table{}, err
	}
	return as.table(ctx, by, a, by.Admin || a.ShareStandings && a.Phase != assignmentdb.Upcoming)
}

func (as *Assignments) table(ctx context.Context, by account.Actor, a assignmentdb.Assignment, everyone bool) (t grade.Table, err error) {
	first, last := by.ID, by.ID
	if everyone {
		first, last = 0, math.MaxInt64
	}
	members, err := as.db.Members(ctx, a, first, last)
	t = grade.NewTable(a, members)
	for i := 0; i < len(a.Problems) && err == nil; i++ {
		var attempts []assignmentdb.Attempt
		attempts, err = as.db.Attempts(ctx, a, first, last, a.Problems[i].Slug)
		t.Count(i, attempts)
	}
	if !by.Admin {
		t.ShowTo(by.ID)
	}
	return t, err
}
