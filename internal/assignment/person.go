package assignment

import (
	"context"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

// overdueFor is how long unfinished work stays on a person's first page.
const overdueFor = 7 * 24 * time.Hour

// Current returns, each with the person's own row and the soonest due first, their
// assignments that are upcoming, open, or lately overdue.
func (as *Assignments) Current(ctx context.Context, by account.Actor) ([]grade.Table, error) {
	if by.ID == 0 {
		return nil, nil
	}
	found, err := as.dueAfter(ctx, by, false, as.now().Add(-overdueFor))
	if err != nil {
		return nil, err
	}
	tables, err := as.tables(ctx, by, extent{}, found...)
	return slices.DeleteFunc(tables, func(t grade.Table) bool {
		row := t.Own(by.ID)
		return row == nil || t.Phase == assignmentdb.Past && row.Solved+row.Late == len(row.Cells)
	}), err
}

// Credits returns the assignments that an attempt counts for. The caller has read
// the attempt, and so knows that the person may see it.
func (as *Assignments) Credits(ctx context.Context, ownerID int64, problem string, sent time.Time) ([]assignmentdb.Credit, error) {
	return as.db.Credits(ctx, ownerID, problem, sent)
}

// HeldUntil returns the time until which a person may see nothing that was drawn
// from a problem's secret tests. It is zero if no assignment that has opened holds that back.
func (as *Assignments) HeldUntil(ctx context.Context, by account.Actor, problem string) (time.Time, error) {
	dues, err := as.problems.Dues(ctx, by.ID, problem)
	return endOf(dues.Held), err
}

// UnaidedUntil returns the time until which a person gets no suggested edits for a problem.
// It is zero if every assignment that has opened allows them.
func (as *Assignments) UnaidedUntil(ctx context.Context, by account.Actor, problem string) (time.Time, error) {
	dues, err := as.problems.Dues(ctx, by.ID, problem)
	return endOf(dues.Unaided), err
}

// DueFor returns the time from which a person is late in all their opened assignments
// that have a problem. It is zero if they have none.
func (as *Assignments) DueFor(ctx context.Context, by account.Actor, problem string) (time.Time, error) {
	dues, err := as.problems.Dues(ctx, by.ID, problem)
	return endOf(dues.Own), err
}

func endOf(due time.Time) time.Time {
	if due.IsZero() {
		return due
	}
	return assignmentdb.LateFrom(due)
}
