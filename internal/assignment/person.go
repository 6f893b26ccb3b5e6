package assignment

import (
	"context"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

// overdueFor is how long unfinished work stays on a person's first page.
const overdueFor = 7 * 24 * time.Hour

// Current returns, each with the person's own row and the soonest due first, their
// assignments that are upcoming, open, or lately overdue.
func (as *Assignments) Current(ctx context.Context, by account.Actor) (current []grade.Table, err error) {
	if by.ID == 0 {
		return nil, nil
	}
	found, err := as.db.DueAfter(ctx, by.ID, as.now().Add(-overdueFor))
	for _, a := range found {
		if err := as.addProblems(ctx, by, &a); err != nil {
			return nil, err
		}
		t, err := as.table(ctx, by, a, false)
		if err != nil {
			return nil, err
		}
		if row := t.Own(by.ID); row != nil && (a.Phase != assignmentdb.Past || row.Solved+row.Late < len(row.Cells)) {
			current = append(current, t)
		}
	}
	return current, err
}

// Credits returns the assignments that an attempt counts for. The caller has read
// the attempt, and so knows that the person may see it.
func (as *Assignments) Credits(ctx context.Context, ownerID int64, problem string, sent time.Time) ([]assignmentdb.Credit, error) {
	return as.db.Credits(ctx, ownerID, problem, sent)
}
