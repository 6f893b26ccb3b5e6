package assignment

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// Regraded returns the grades that a rejudge has changed, given the attempts that it
// rescored. It works out each grade twice: with their old results, and with the new.
func (as *Assignments) Regraded(ctx context.Context, by account.Actor, rescored []attemptdb.Change) (changes []grade.Change, err error) {
	if err := requireAdmin(by); err != nil {
		return nil, err
	}
	old, touched := map[int64]attemptdb.Attempt{}, map[string]bool{}
	for _, c := range rescored {
		old[c.Now.ID], touched[c.Now.Problem] = c.Before, true
	}
	all, err := as.dueAfter(ctx, by, true, time.Unix(0, 0))
	if err != nil {
		return nil, err
	}
	for _, a := range all {
		if !slices.ContainsFunc(a.Problems, func(p assignmentdb.Problem) bool { return touched[p.Slug] }) {
			continue
		}
		members, err := as.db.Members(ctx, by.ID, true, a.ID)
		if err != nil {
			return nil, err
		}
		before, now := grade.Attempts{}, grade.Attempts{}
		for _, p := range a.Problems {
			attempts, err := as.db.Attempts(ctx, assignmentdb.Selection{Problem: p, Since: a.Opens, LastPerson: math.MaxInt64})
			if err != nil {
				return nil, err
			}
			before.Add(p.Slug, withResults(attempts, old))
			now.Add(p.Slug, attempts)
		}
		changes = append(changes, grade.NewTable(a, members, now).ChangesSince(grade.NewTable(a, members, before))...)
	}
	return changes, nil
}

// withResults returns a copy of some attempts, in which some have other results.
func withResults(attempts []assignmentdb.Attempt, results map[int64]attemptdb.Attempt) []assignmentdb.Attempt {
	attempts = slices.Clone(attempts)
	for i := range attempts {
		a := &attempts[i]
		if r, ok := results[a.ID]; ok {
			a.SetResult(string(r.Verdict), r.Points, r.MaxPoints)
		}
	}
	return attempts
}
