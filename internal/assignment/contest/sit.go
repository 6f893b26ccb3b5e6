package contest

import (
	"context"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/contestdb"
)

// CheckSit says why a person cannot start a sitting of their own, if they cannot. A
// sitting shows its problems, so only an admin can start one that has hidden ones.
func (cs *Contests) CheckSit(ctx context.Context, by account.Actor, c contestdb.Contest) error {
	if !c.Over() {
		return errs.Errorf(errs.Conflict, "a contest can be sat once it has ended, and its results are out")
	}
	problems, err := cs.problems(ctx, c)
	if err != nil {
		return err
	}
	lacksSlug := func(p rank.Problem) bool { return p.Slug == "" }
	if problems = slices.DeleteFunc(problems, lacksSlug); len(problems) == 0 {
		return errs.Errorf(errs.Conflict, "this contest cannot be sat until an admin imports it again with its problems' packages")
	}
	if by.ID == 0 && !by.Admin {
		return errs.Errorf(errs.Unauthenticated, "sign in to sit this contest")
	}
	if err := cs.showProblems(ctx, by, c, problems); err != nil || !slices.ContainsFunc(problems, lacksSlug) {
		return err
	}
	return errs.Errorf(errs.Forbidden, "this contest has hidden problems, so only an admin can start it for you")
}

// Sit starts a person's clock on a past contest. If they have a sitting, that stays.
func (cs *Contests) Sit(ctx context.Context, by account.Actor, id int64) error {
	c, err := cs.Find(ctx, by, id)
	if err != nil || c.Sitting != nil {
		return err
	}
	if err := cs.CheckSit(ctx, by, c); err != nil {
		return err
	}
	return cs.db.Sit(ctx, id, by.ID)
}

// SitGroup gives a group's people one start on a past contest: now, for the zero time.
// A sitting that has begun stays as it is.
func (cs *Contests) SitGroup(ctx context.Context, by account.Actor, id, groupID int64, start time.Time) error {
	c, err := cs.findAsAdmin(ctx, by, id, "start a contest for a group")
	if err == nil {
		err = cs.CheckSit(ctx, by, c)
	}
	switch now := cs.now(); {
	case err != nil:
		return err
	case !start.IsZero() && start.Before(now.Truncate(time.Minute)):
		return errs.Errorf(errs.Invalid, "that start has passed: choose a later one, or leave it empty to start now")
	case start.Before(now):
		start = now
	}
	set, err := cs.db.SitGroup(ctx, id, groupID, start)
	if err == nil && set == 0 {
		return errs.Errorf(errs.Conflict, "that group has nobody who has not already begun this contest")
	}
	return err
}

// Sittings returns a contest's sittings to an admin, the latest first.
func (cs *Contests) Sittings(ctx context.Context, by account.Actor, id int64) ([]contestdb.Sitting, error) {
	c, err := cs.findAsAdmin(ctx, by, id, "list a contest's sittings")
	if err != nil {
		return nil, err
	}
	return cs.db.Sittings(ctx, c)
}

// CancelSitting removes the sitting that a person has from a start, if it is still there.
// People may cancel only one that they started themselves.
func (cs *Contests) CancelSitting(ctx context.Context, by account.Actor, id, personID int64, start time.Time) error {
	c, err := cs.Find(ctx, by, id)
	if err != nil {
		return err
	}
	if !by.Admin && (by.ID == 0 || personID != by.ID || c.Sitting != nil && c.Sitting.ForGroup) {
		return errs.Errorf(errs.Forbidden, "only an admin can cancel this sitting")
	}
	return cs.db.CancelSitting(ctx, id, personID, start)
}
