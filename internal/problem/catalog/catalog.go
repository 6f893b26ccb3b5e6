// Package catalog lists every problem, built-in or packaged, and stores the
// packages.
//
// Each file is stored once, by its hash, in pieces. What a problem's page shows
// is public; everything else in the package is secret and has a table of its
// own. Every read is told who asks: an admin sees all, and others see the
// public files of the problems that are not hidden.
//
// A package that has changed becomes a new version, and the old ones are kept.
// [Catalog.Package] gives any version back as the problem.Problem that was read.
package catalog

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Catalog is an archive's problems. It is safe for concurrent use.
type Catalog struct {
	db      *sqlite.DB
	builtIn puzzle.Problems
	// tools is called for each addition, so that pandoc is found if it was
	// installed while the server ran.
	tools func() statement.Tools
}

// New returns the catalog of a database and some built-in problems.
func New(db *sqlite.DB, builtIn puzzle.Problems) *Catalog {
	return &Catalog{db, builtIn, statement.FindTools}
}

// Problem is what a list shows of a problem.
type Problem struct {
	Slug, Title, Contest string
	// BuiltIn is nil for a packaged problem.
	BuiltIn puzzle.Problem
	// Version is the package's newest, from 1, or the built-in solver's.
	Version int
	Hidden  bool

	TimeLimit time.Duration
	// MemoryLimit and CodeLimit are in bytes, and 0 if the problem states none.
	MemoryLimit, CodeLimit int64
	// Tests counts a package's different tests, with the samples.
	Tests int

	id      int64
	sortKey string
}

// visible is the condition for a row of problems to be seen by whoever asks.
// It is the only place that decides. Its parameter ?1 is whether they are an
// admin, and ?2 is the time.
const (
	visible  = `(?1 OR NOT ` + isHidden + `)`
	isHidden = `(hidden AND coalesce(shown_from > ?2, 1))`
)

const selectProblems = `SELECT id, slug, title, contest, version, ` + isHidden + `, time_limit, memory_limit, code_limit, tests, sort_key
	FROM problems WHERE ` + visible

func scanProblem(rows *sql.Rows) (p Problem, err error) {
	err = rows.Scan(&p.id, &p.Slug, &p.Title, &p.Contest, &p.Version, &p.Hidden,
		&p.TimeLimit, &p.MemoryLimit, &p.CodeLimit, &p.Tests, &p.sortKey)
	p.TimeLimit *= time.Millisecond
	return p, err
}

func builtInProblem(problem puzzle.Problem) Problem {
	d := problem.Describe()
	return Problem{
		Slug: d.Slug, Title: d.Title, Contest: d.Credit, BuiltIn: problem, Version: d.Version,
		TimeLimit: d.TimeLimit, MemoryLimit: d.MemoryLimit, CodeLimit: d.SourceLimit,
	}
}

// Find returns the problem with a slug. One that the actor may not see is not
// found, in the same words as one that is not there.
func (c *Catalog) Find(ctx context.Context, by account.Actor, slug string) (Problem, error) {
	if problem, err := c.builtIn.Find(slug); err == nil {
		return builtInProblem(problem), nil
	}
	p, err := sqlite.One(ctx, c.db, scanProblem, selectProblems+` AND slug = ?3`, by.Admin, c.db.Now().UnixMicro(), icpc.Slug(slug))
	return p, errs.Missing(err, "there is no problem %q", slug)
}

// IsBuiltIn reports whether a slug is that of a built-in problem.
func (c *Catalog) IsBuiltIn(slug string) bool {
	_, err := c.builtIn.Find(slug)
	return err == nil
}

// findPackaged is Find for what only a packaged problem has.
func (c *Catalog) findPackaged(ctx context.Context, by account.Actor, slug string) (Problem, error) {
	p, err := c.Find(ctx, by, slug)
	if err == nil && p.BuiltIn != nil {
		return p, errs.Errorf(errs.NotFound, "%s is built in, and has no package", slug)
	}
	return p, err
}

// SetHidden hides a packaged problem from all but admins, or shows it again.
func (c *Catalog) SetHidden(ctx context.Context, by account.Actor, slug string, hidden bool) (Problem, error) {
	if !by.Admin {
		return Problem{}, errs.Errorf(errs.Forbidden, "only an admin can hide or show a problem")
	}
	p, err := c.Find(ctx, by, slug)
	if err != nil {
		return p, err
	}
	if p.BuiltIn != nil {
		return p, errs.Errorf(errs.Invalid, "%s is built in, and is always shown", slug)
	}
	p.Hidden = hidden
	return p, c.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`UPDATE problems SET hidden = ?, shown_from = iif(shown_from > ?, shown_from, NULL) WHERE id = ?`,
			hidden, tx.Now().UnixMicro(), p.id)
	})
}

// ShowFrom sets the stored time at which a packaged problem appears by itself if
// it is hidden, or NULL for never. With hide, it is hidden until then. So is one that
// appeared at the time moved, for which the new time stands in.
func ShowFrom(tx *sqlite.Tx, slug string, at, moved sql.Null[int64], hide bool) error {
	return tx.Exec(`UPDATE problems SET hidden = ?1 OR `+isHidden+` OR hidden AND coalesce(shown_from = ?5 AND ?3 IS NOT NULL, 0), shown_from = ?3 WHERE slug = ?4`,
		hide, tx.Now().UnixMicro(), at, slug, moved)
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
	if number == 0 {
		number = p.Version
	}
	v, err := readVersion(ctx, c.db, p.id, number)
	if err != nil {
		return nil, nil, errs.Missing(err, "%s has no version %d", slug, number)
	}
	files, pkg := allFiles{c.db}, new(problem.Problem)
	return pkg, files, readJSON(ctx, files, v.packageHash, pkg)
}

// version is a row of problem_versions.
type version struct {
	digest, packageHash, pageHash string
	improvable                    bool
}

func readVersion(ctx context.Context, q sqlite.Querier, problem int64, number int) (v version, err error) {
	err = sqlite.Get(ctx, q, `SELECT digest, package_hash, page_hash, improvable FROM problem_versions WHERE problem_id = ? AND number = ?`,
		[]any{problem, number}, &v.digest, &v.packageHash, &v.pageHash, &v.improvable)
	return v, err
}
