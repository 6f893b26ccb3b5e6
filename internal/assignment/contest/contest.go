// Package contest holds, replays and imports contests, and lets people sit past ones.
//
// A contest is an assignment with a ranking, so package assignment keeps its times,
// people and problems, and hides problems and explanations as for any other. This package
// gathers the attempts that a person may know of, and package rank makes the scoreboard.
package contest

import (
	"context"
	"math"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/contestdb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Contests holds the use cases of one archive's contests. Admins see them all. Others
// see the public ones, and those that they are in or sit.
type Contests struct {
	db          *contestdb.Queries
	assignments *assignmentdb.Queries
	catalog     *catalog.Catalog
	now         func() time.Time
}

// New returns the contests in a file.
func New(db *sqlite.DB, problems *catalog.Catalog) *Contests {
	return &Contests{contestdb.New(db), assignmentdb.New(db), problems, db.Now}
}

func viewer(by account.Actor) problemdb.Viewer { return problemdb.Viewer{ID: by.ID, Admin: by.Admin} }

// Find returns a contest. One that the person may not see is not found, in the same
// words as one that is not there.
func (cs *Contests) Find(ctx context.Context, by account.Actor, id int64) (contestdb.Contest, error) {
	c, err := cs.db.Find(ctx, viewer(by), id)
	return c, errs.Missing(err, "there is no contest %d that you may see", id)
}

// findAsAdmin is Find for what only an admin may do, such as "answer a question".
func (cs *Contests) findAsAdmin(ctx context.Context, by account.Actor, id int64, action string) (contestdb.Contest, error) {
	if !by.Admin {
		return contestdb.Contest{}, errs.Errorf(errs.Forbidden, "only an admin can %s", action)
	}
	return cs.Find(ctx, by, id)
}

// List returns a page of the contests that a person may see, the last added first.
func (cs *Contests) List(ctx context.Context, by account.Actor, r paging.Request) (paging.Page[contestdb.Contest], error) {
	return paging.Read(r, int64(math.MaxInt64), func(c contestdb.Contest) int64 { return c.ID },
		func(before int64, limit int) ([]contestdb.Contest, error) {
			return cs.db.List(ctx, viewer(by), before, limit)
		})
}

// Running returns the contests that a person is competing in or sitting now.
func (cs *Contests) Running(ctx context.Context, by account.Actor) ([]contestdb.Contest, error) {
	if by.ID == 0 && !by.Admin {
		return nil, nil
	}
	return cs.db.Running(ctx, viewer(by))
}

// Unfreeze shows everyone the verdicts that a contest's freeze hid.
func (cs *Contests) Unfreeze(ctx context.Context, by account.Actor, id int64) error {
	if _, err := cs.findEnded(ctx, by, id); err != nil {
		return err
	}
	return cs.db.Unfreeze(ctx, id)
}

func (cs *Contests) findEnded(ctx context.Context, by account.Actor, id int64) (contestdb.Contest, error) {
	c, err := cs.findAsAdmin(ctx, by, id, "reveal a scoreboard")
	if err == nil && c.Phase != assignmentdb.Past {
		return c, errs.Errorf(errs.Conflict, "the scoreboard can be revealed once the contest has ended")
	}
	return c, err
}
