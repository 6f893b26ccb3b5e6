// Package problemdb stores the packaged problems: their versions, and their files.
//
// Each file is stored once, by its hash, in pieces. What a problem's page shows
// is public; everything else in the package is secret and has a table of its own.
package problemdb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Problems is the packaged problems in a file.
type Problems struct{ db *sqlite.DB }

// New returns the problems in a file.
func New(db *sqlite.DB) *Problems { return &Problems{db} }

// Problem is what a list shows of a problem.
type Problem struct {
	Slug, Title, Contest string
	// BuiltIn is nil for a packaged problem.
	BuiltIn puzzle.Problem
	// Version is the package's newest, from 1, or the built-in solver's.
	Version int
	// Hidden is its own switch. Kept, which only an admin is told, says that an
	// assignment hides it until that opens.
	Hidden, Kept bool

	TimeLimit time.Duration
	// MemoryLimit and CodeLimit are in bytes, and 0 if the problem states none.
	MemoryLimit, CodeLimit int64
	// Tests counts a package's different tests, with the samples.
	Tests int

	// SortKey orders the list.
	SortKey string
	id      int64
}

const selectProblems = `SELECT id, slug, title, contest, version, hidden, ` + isKept + `,
		time_limit, memory_limit, code_limit, tests, sort_key
	FROM problems WHERE ` + visible

func scanProblem(rows *sql.Rows) (p Problem, err error) {
	err = rows.Scan(&p.id, &p.Slug, &p.Title, &p.Contest, &p.Version, &p.Hidden, &p.Kept,
		&p.TimeLimit, &p.MemoryLimit, &p.CodeLimit, &p.Tests, &p.SortKey)
	p.TimeLimit *= time.Millisecond
	return p, err
}

// Find returns the problem with a slug, or errs.ErrNotFound. One that the viewer may not see is not found.
func (ps *Problems) Find(ctx context.Context, by Viewer, slug string) (Problem, error) {
	return find(ctx, ps.db, by, ps.db.Now(), slug)
}

func find(ctx context.Context, q sqlite.Querier, by Viewer, now time.Time, slug string) (Problem, error) {
	return sqlite.One(ctx, q, scanProblem, selectProblems+` AND slug = ?3`, by.arg(), now.UnixMicro(), slug)
}

// SetHidden sets a problem's own switch.
func (ps *Problems) SetHidden(ctx context.Context, p Problem, hidden bool) error {
	return ps.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`UPDATE problems SET hidden = ? WHERE id = ?`, hidden, p.id)
	})
}
