package catalog

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

const editorialLength = 50_000 // in characters

// A Schedule tells what a student's assignments mean for a problem. It is not asked about admins.
type Schedule interface {
	// HeldUntil returns the time until which they may see nothing but verdicts of its secret tests.
	HeldUntil(ctx context.Context, by account.Actor, slug string) (time.Time, error)
	// UnaidedUntil returns the time until which they get no suggested edits for it.
	UnaidedUntil(ctx context.Context, by account.Actor, slug string) (time.Time, error)
	// DueFor returns the end of their time for it, or zero if it was never set for them.
	DueFor(ctx context.Context, by account.Actor, slug string) (time.Time, error)
}

// HeldUntil returns the time until which the actor may see nothing but verdicts of a
// problem's secret tests, or zero if nothing is held back now.
func (c *Catalog) HeldUntil(ctx context.Context, by account.Actor, slug string) (time.Time, error) {
	return c.stillToCome(ctx, by, slug, Schedule.HeldUntil)
}

// UnaidedUntil returns the time until which the actor gets no suggested edits for a
// problem, or zero if they may have them now.
func (c *Catalog) UnaidedUntil(ctx context.Context, by account.Actor, slug string) (time.Time, error) {
	return c.stillToCome(ctx, by, slug, Schedule.UnaidedUntil)
}

// stillToCome returns a time from the schedule, or zero if it has passed or the actor is an admin.
func (c *Catalog) stillToCome(ctx context.Context, by account.Actor, slug string,
	ask func(Schedule, context.Context, account.Actor, string) (time.Time, error),
) (time.Time, error) {
	if by.Admin {
		return time.Time{}, nil
	}
	until, err := ask(c.Schedule, ctx, by, slug)
	if !until.After(c.now()) {
		until = time.Time{}
	}
	return until, err
}

// Settings returns a problem's settings as they hold for the actor. A student has the editorial after
// their due time, and neither that nor open tests while an assignment holds explanations back.
func (c *Catalog) Settings(ctx context.Context, by account.Actor, p problemdb.Problem) (s problemdb.Settings, err error) {
	s, err = c.stored.Settings(ctx, p.Slug)
	if err != nil || by.Admin || s == (problemdb.Settings{}) {
		return s, err
	}
	if until, err := c.HeldUntil(ctx, by, p.Slug); err != nil || !until.IsZero() {
		return problemdb.Settings{}, err
	}
	if due, err := c.Schedule.DueFor(ctx, by, p.Slug); err != nil || due.IsZero() || due.After(c.now()) {
		return problemdb.Settings{TestsOpen: s.TestsOpen}, err
	}
	return s, nil
}

// findToChange is Find for what only an admin may do, such as "remove a problem".
func (c *Catalog) findToChange(ctx context.Context, by account.Actor, slug, action string) (problemdb.Problem, error) {
	if !by.Admin {
		return problemdb.Problem{}, errs.Errorf(errs.Forbidden, "only an admin can %s", action)
	}
	return c.Find(ctx, by, slug)
}

// SetTestsOpen lets everyone who sees a problem see its secret tests, or makes them secret again.
func (c *Catalog) SetTestsOpen(ctx context.Context, by account.Actor, slug string, open bool) (problemdb.Problem, error) {
	p, err := c.findToChange(ctx, by, slug, "open a problem's tests")
	if err != nil {
		return p, err
	}
	return p, c.stored.SetTestsOpen(ctx, p.Slug, open)
}

// OpenPackage is [Catalog.Package] for anyone, of the newest version. For a student it has
// nothing but the tests, and is found only if those are open.
func (c *Catalog) OpenPackage(ctx context.Context, by account.Actor, slug string) (*problem.Problem, problem.Opener, error) {
	if by.Admin {
		return c.Package(ctx, by, slug, 0)
	}
	p, err := c.findPackaged(ctx, by, slug)
	if err != nil {
		return nil, nil, err
	}
	if s, err := c.Settings(ctx, by, p); err != nil || !s.TestsOpen {
		return nil, nil, cmp.Or(err, errs.Errorf(errs.Forbidden, "the tests of %s are secret", p.Title))
	}
	pkg, err := c.stored.Package(ctx, p, p.Version)
	if err != nil {
		return nil, nil, err
	}
	return &problem.Problem{Slug: pkg.Slug, Tests: pkg.Tests}, c.Files(), nil
}

// SetEditorial converts and stores a problem's editorial, in Markdown. An empty one removes it.
// Replaces is the [problemdb.EditorialDigest] of the one that its author has seen.
func (c *Catalog) SetEditorial(ctx context.Context, by account.Actor, slug, replaces, entered string) (problemdb.Problem, error) {
	p, err := c.findToChange(ctx, by, slug, "write an editorial")
	if err != nil {
		return p, err
	}
	markdown, err := typed.CheckLength("editorial", strings.TrimSpace(typed.Text(entered)), editorialLength)
	if err != nil {
		return p, err
	}
	var html string
	if markdown != "" {
		if html, err = c.tools().Markdown(ctx, markdown); err != nil {
			return p, err
		}
	}
	return p, c.stored.SetEditorial(ctx, p.Slug, replaces, markdown, html)
}
