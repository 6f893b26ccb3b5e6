package assignment

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

// Table returns an assignment with everyone's row for an admin, or if it is
// shared, and otherwise with the person's own.
func (as *Assignments) Table(ctx context.Context, by account.Actor, id int64) (grade.Table, error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return grade.Table{}, err
	}
	tables, err := as.tables(ctx, by, extent{everyone: by.Admin || a.ShareStandings && a.Phase != assignmentdb.Upcoming}, a)
	if err != nil {
		return grade.Table{}, err
	}
	return tables[0], nil
}

// Gradebook returns, over all assignments, everyone's grades for an admin, or those of
// a group if its id is not 0. Anyone else gets their own.
func (as *Assignments) Gradebook(ctx context.Context, by account.Actor, groupID int64) (grade.Book, error) {
	found, err := as.dueAfter(ctx, by, by.Admin, time.Unix(0, 0))
	if err != nil {
		return grade.Book{}, err
	}
	tables, err := as.tables(ctx, by, extent{everyone: by.Admin, pointsOnly: true}, found...)
	if err != nil || !by.Admin {
		return grade.NewBook([]accountdb.Person{{User: accountdb.User{ID: by.ID, Name: by.Name}}}, nil, tables), err
	}
	people, peopleErr := as.accounts.People(ctx, by)
	groups, groupsErr := as.accounts.Groups(ctx, by)
	if err := errors.Join(peopleErr, groupsErr); err != nil {
		return grade.Book{}, err
	}
	if groupID != 0 {
		i := slices.IndexFunc(groups, func(g accountdb.Group) bool { return g.ID == groupID })
		if i < 0 {
			return grade.Book{}, errs.Errorf(errs.NotFound, "there is no group %d", groupID)
		}
		people = slices.DeleteFunc(people, func(p accountdb.Person) bool { return !slices.Contains(groups[i].Members, p.ID) })
	}
	return grade.NewBook(people, groups, tables), nil
}

// An extent says how much of a table is wanted.
type extent struct {
	everyone   bool // and not only whoever asks
	pointsOnly bool // so its counts of attempts may be too low
}

// problemReaders is how many problems' attempts are read at once, which is most of the work.
const problemReaders = 2

// tables returns a table for each assignment. It reads a problem that several share once.
func (as *Assignments) tables(ctx context.Context, by account.Actor, want extent, found ...assignmentdb.Assignment) ([]grade.Table, error) {
	members, selections := make([][]assignmentdb.Member, len(found)), map[string]assignmentdb.Selection{}
	for i, a := range found {
		var err error
		if members[i], err = as.db.Members(ctx, by.ID, want.everyone, a.ID); err != nil {
			return nil, err
		}
		for _, p := range a.Problems {
			s, ok := selections[p.Slug]
			if !ok {
				s = assignmentdb.Selection{Problem: p, Since: a.Opens, FirstPerson: math.MaxInt64, SkipFailures: want.pointsOnly}
			}
			if a.Opens.Before(s.Since) {
				s.Since = a.Opens
			}
			for _, m := range members[i] {
				s.FirstPerson, s.LastPerson = min(s.FirstPerson, m.PersonID), max(s.LastPerson, m.PersonID)
			}
			selections[p.Slug] = s
		}
	}

	type result struct {
		attempts []assignmentdb.Attempt
		err      error
	}
	slugs, attempts := slices.Collect(maps.Keys(selections)), grade.Attempts{}
	err := inorder.Each(problemReaders, slugs, func(slug string) (r result) {
		r.attempts, r.err = as.db.Attempts(ctx, selections[slug])
		if r.err == nil && want.everyone && !by.Admin {
			r.err = as.hideFrozen(ctx, by, slug, r.attempts)
		}
		return r
	}, func(i int, r result) error {
		attempts.Add(slugs[i], r.attempts)
		return r.err
	})

	tables := make([]grade.Table, len(found))
	for i, a := range found {
		if tables[i] = grade.NewTable(a, members[i], attempts); !by.Admin {
			tables[i].ShowTo(by.ID)
		}
	}
	return tables, err
}

// hideFrozen makes others' attempts look unjudged, where a contest's freeze hides their verdicts.
func (as *Assignments) hideFrozen(ctx context.Context, by account.Actor, slug string, attempts []assignmentdb.Attempt) error {
	frozen, err := as.db.Frozen(ctx, slug, 0)
	for i, a := range attempts {
		if frozen[a.ID] && a.PersonID != by.ID {
			attempts[i] = assignmentdb.Attempt{ID: a.ID, PersonID: a.PersonID, Sent: a.Sent}
		}
	}
	return err
}
