// Package catalog lists every problem, built-in or packaged, and stores the
// packages.
//
// Every read is told who asks: an admin sees all, and others see the public files
// of the problems that are not hidden.
//
// A package that has changed becomes a new version, and the old ones are kept.
// [Catalog.Package] gives any version back as the problem.Problem that was read.
package catalog

import (
	"cmp"
	"context"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Catalog is an archive's problems. It is safe for concurrent use.
type Catalog struct {
	// Schedule must be set before a student asks. New cannot take it, because assignments need a catalog.
	Schedule Schedule

	stored  *problemdb.Problems
	now     func() time.Time
	builtIn puzzle.Problems
	// tools is called for each addition, so that pandoc is found if it was
	// installed while the server ran.
	tools func() statement.Tools
}

// New returns the catalog of a database and some built-in problems.
func New(db *sqlite.DB, builtIn puzzle.Problems) *Catalog {
	return &Catalog{stored: problemdb.New(db), now: db.Now, builtIn: builtIn, tools: statement.FindTools}
}

func builtInProblem(problem puzzle.Problem) problemdb.Problem {
	d := problem.Describe()
	return problemdb.Problem{
		Slug: d.Slug, Title: d.Title, Contest: d.Credit, BuiltIn: problem, Version: d.Version,
		TimeLimit: d.TimeLimit, MemoryLimit: d.MemoryLimit, CodeLimit: d.SourceLimit,
	}
}

// Find returns the problem with a slug. One that the actor may not see is not
// found, in the same words as one that is not there.
func (c *Catalog) Find(ctx context.Context, by account.Actor, slug string) (problemdb.Problem, error) {
	if problem, err := c.builtIn.Find(slug); err == nil {
		return builtInProblem(problem), nil
	}
	p, err := c.stored.Find(ctx, viewer(by), problem.Slug(slug))
	return p, errs.Missing(err, "there is no problem %q", slug)
}

func viewer(by account.Actor) problemdb.Viewer { return problemdb.Viewer{ID: by.ID, Admin: by.Admin} }

// findPackaged is Find for what only a packaged problem has.
func (c *Catalog) findPackaged(ctx context.Context, by account.Actor, slug string) (problemdb.Problem, error) {
	p, err := c.Find(ctx, by, slug)
	if err == nil && p.BuiltIn != nil {
		return p, errs.Errorf(errs.NotFound, "%s is built in, and has no package", slug)
	}
	return p, err
}

// SetHidden hides a packaged problem from all but admins, or shows it again.
func (c *Catalog) SetHidden(ctx context.Context, by account.Actor, slug string, hidden bool) (problemdb.Problem, error) {
	p, err := c.findToChange(ctx, by, slug, "hide or show a problem")
	if err != nil {
		return p, err
	}
	if p.BuiltIn != nil {
		return p, errs.Errorf(errs.Invalid, "%s is built in, and is always shown", slug)
	}
	p.Hidden = hidden
	return p, c.stored.SetHidden(ctx, p, hidden)
}

// Package returns a version of a packaged problem, with all its secret files,
// for judging or for an admin. Version 0 is the newest. The server judges as
// account.Keeper, having checked with Find that the person may see the problem.
func (c *Catalog) Package(ctx context.Context, by account.Actor, slug string, number int) (*problem.Problem, problem.Opener, error) {
	if !by.Admin {
		return nil, nil, errs.Errorf(errs.Forbidden, "only an admin can see a problem's secret tests and programs")
	}
	p, err := c.findPackaged(ctx, by, slug)
	if err != nil {
		return nil, nil, err
	}
	pkg, err := c.stored.Package(ctx, p, cmp.Or(number, p.Version))
	return pkg, c.Files(), err
}

// Version returns a version of a packaged problem. With [Catalog.Files], that is all a judge needs.
func (c *Catalog) Version(ctx context.Context, p problemdb.Problem, number int) (problemdb.Version, error) {
	return c.stored.Version(ctx, p, number)
}

// KeepTimeLimit stores the time limit that was derived for a version, unless it has one
// already. Read the version again to learn which one counts.
func (c *Catalog) KeepTimeLimit(ctx context.Context, slug string, number int, t problemdb.TimeLimit) error {
	p, err := c.findPackaged(ctx, account.Keeper, slug)
	if err != nil {
		return err
	}
	return c.stored.KeepTimeLimit(ctx, p, cmp.Or(number, p.Version), t)
}

// DiscardAbandoned deletes the pieces that additions which were killed have left.
func (c *Catalog) DiscardAbandoned(ctx context.Context) error { return c.stored.DiscardAbandoned(ctx) }

// Files opens any stored file by its hash, secret or not. It is for judging, and
// must not be used to answer a request.
func (c *Catalog) Files() problem.Opener { return c.stored.Files() }

// Verify is [problemdb.Problems.Verify].
func (c *Catalog) Verify(ctx context.Context, fault func(string)) (problems int, err error) {
	return c.stored.Verify(ctx, fault)
}
