// Package assignment keeps a coach's assignments: some problems, some people, and
// the times between which their attempts count.
//
// An attempt names no assignment. It counts for every assignment that has its
// owner and its problem and had opened, and it is late after that person's due
// time. So standings are worked out from the attempts when they are read, and
// follow a rejudge, an erasure or an extension at once.
package assignment

import (
	"context"
	"math"
	"strconv"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Assignments holds the use cases of one archive's assignments. Admins see and
// change them all. Others see those that they are in.
type Assignments struct {
	db      *assignmentdb.Queries
	now     func() time.Time
	catalog *catalog.Catalog
}

// New returns the assignments in a file.
func New(db *sqlite.DB, problems *catalog.Catalog) *Assignments {
	return &Assignments{assignmentdb.New(db), db.Now, problems}
}

// Find returns an assignment. One that the person is not in is not found, in the
// same words as one that is not there.
func (as *Assignments) Find(ctx context.Context, by account.Actor, id int64) (assignmentdb.Assignment, error) {
	a, err := as.db.Find(ctx, by.ID, by.Admin, id)
	if err != nil {
		return assignmentdb.Assignment{}, missing(err, id)
	}
	err = as.addProblems(ctx, by, &a)
	return a, err
}

func missing(err error, id int64) error {
	return errs.Missing(err, "there is no assignment %d that you may see", id)
}

func (as *Assignments) addProblems(ctx context.Context, by account.Actor, a *assignmentdb.Assignment) error {
	if a.Phase == assignmentdb.Upcoming && !by.Admin {
		return nil
	}
	slugs, err := as.db.Slugs(ctx, a.ID)
	for _, slug := range slugs {
		p, err := as.catalog.Find(ctx, by, slug)
		if errs.KindOf(err) == errs.NotFound {
			continue // an admin has hidden it since
		} else if err != nil {
			return err
		}
		a.Problems = append(a.Problems, assignmentdb.Problem{Slug: p.Slug, Title: p.Title})
	}
	return err
}

// The sizes of a page.
const (
	DefaultLimit = 30
	maxLimit     = 500
)

// List returns a page of the assignments that a person may see, newest first, and
// the cursor of the next page, which is empty on the last.
func (as *Assignments) List(ctx context.Context, by account.Actor, cursor string, limit int) (page []assignmentdb.Assignment, next string, err error) {
	before := int64(math.MaxInt64)
	if cursor != "" {
		if before, err = strconv.ParseInt(cursor, 10, 64); err != nil {
			return nil, "", errs.Errorf(errs.Invalid, "%q is not a cursor: use the one that came with the last page", cursor)
		}
	}
	if limit = min(limit, maxLimit); limit < 1 {
		return nil, "", errs.Errorf(errs.Invalid, "the limit must be from 1 to %d", maxLimit)
	}
	page, err = as.db.List(ctx, by.ID, by.Admin, before, limit+1)
	if len(page) > limit {
		page, next = page[:limit], strconv.FormatInt(page[limit-1].ID, 10)
	}
	for i := 0; i < len(page) && err == nil; i++ {
		err = as.addProblems(ctx, by, &page[i])
	}
	return page, next, err
}

// HeldUntil returns the time until which a person may see nothing that was drawn
// from a problem's secret tests. It binds those outside the assignment too, or one
// of them could fetch an explanation for a friend.
func (as *Assignments) HeldUntil(ctx context.Context, by account.Actor, problem string) (time.Time, error) {
	return as.db.HeldUntil(ctx, by.ID, problem)
}
