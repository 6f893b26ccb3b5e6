// Package assignment keeps a coach's assignments: some problems, some people, and
// the times between which their attempts count.
//
// An attempt names no assignment. It counts for every assignment that has its
// owner and its problem and had opened, and it is late after that person's due
// time. So standings are worked out from the attempts when they are read, and
// follow a rejudge, an erasure or an extension at once. Likewise no assignment
// writes to a problem: package problemdb derives who may see one.
package assignment

import (
	"context"
	"math"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Assignments holds the use cases of one archive's assignments. Admins see and
// change them all. Others see those that they are in.
type Assignments struct {
	db       *assignmentdb.Queries
	problems *problemdb.Problems
	now      func() time.Time
	catalog  *catalog.Catalog
	accounts *account.Accounts
}

// New returns the assignments in a file.
func New(db *sqlite.DB, problems *catalog.Catalog, accounts *account.Accounts) *Assignments {
	return &Assignments{assignmentdb.New(db), problemdb.New(db), db.Now, problems, accounts}
}

// Find returns an assignment. One that the person is not in is not found, in the
// same words as one that is not there.
func (as *Assignments) Find(ctx context.Context, by account.Actor, id int64) (assignmentdb.Assignment, error) {
	a, err := as.db.Find(ctx, by.ID, by.Admin, id)
	if err != nil {
		return a, missing(err, id)
	}
	found := []assignmentdb.Assignment{a}
	err = as.addProblems(ctx, by, found)
	return found[0], err
}

func missing(err error, id int64) error {
	return errs.Missing(err, "there is no assignment %d that you may see", id)
}

// List returns a page of the assignments that a person may see, newest first.
func (as *Assignments) List(ctx context.Context, by account.Actor, r paging.Request) (paging.Page[assignmentdb.Assignment], error) {
	page, err := paging.Read(r, int64(math.MaxInt64), func(a assignmentdb.Assignment) int64 { return a.ID },
		func(before int64, limit int) ([]assignmentdb.Assignment, error) {
			return as.db.List(ctx, by.ID, by.Admin, before, limit)
		})
	if err != nil {
		return page, err
	}
	return page, as.addProblems(ctx, by, page.Rows)
}

func (as *Assignments) dueAfter(ctx context.Context, by account.Actor, all bool, t time.Time) ([]assignmentdb.Assignment, error) {
	found, err := as.db.DueAfter(ctx, by.ID, all, t)
	if err != nil {
		return nil, err
	}
	return found, as.addProblems(ctx, by, found)
}

// addProblems gives each assignment those of its problems that the person may see.
func (as *Assignments) addProblems(ctx context.Context, by account.Actor, found []assignmentdb.Assignment) error {
	for i, a := range found {
		if a.Phase == assignmentdb.Upcoming && !by.Admin {
			continue
		}
		stored, err := as.db.Problems(ctx, a.ID)
		if err != nil {
			return err
		}
		for _, p := range stored {
			listed, err := as.catalog.Find(ctx, by, p.Slug)
			if errs.KindOf(err) == errs.NotFound {
				continue // it is withheld
			} else if err != nil {
				return err
			}
			p.Title, p.Version = listed.Title, listed.Version
			found[i].Problems = append(found[i].Problems, p)
		}
	}
	return nil
}
