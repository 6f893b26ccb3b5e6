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
	Hidden  bool

	TimeLimit time.Duration
	// MemoryLimit and CodeLimit are in bytes, and 0 if the problem states none.
	MemoryLimit, CodeLimit int64
	// Tests counts a package's different tests, with the samples.
	Tests int

	// SortKey orders the list.
	SortKey string
	id      int64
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
		&p.TimeLimit, &p.MemoryLimit, &p.CodeLimit, &p.Tests, &p.SortKey)
	p.TimeLimit *= time.Millisecond
	return p, err
}

// Find returns the problem with a slug, or errs.ErrNotFound. Only an admin finds a hidden one.
func (ps *Problems) Find(ctx context.Context, admin bool, slug string) (Problem, error) {
	return find(ctx, ps.db, admin, ps.db.Now(), slug)
}

func find(ctx context.Context, q sqlite.Querier, admin bool, now time.Time, slug string) (Problem, error) {
	return sqlite.One(ctx, q, scanProblem, selectProblems+` AND slug = ?3`, admin, now.UnixMicro(), slug)
}

// SetHidden sets a problem's own switch.
func (ps *Problems) SetHidden(ctx context.Context, p Problem, hidden bool) error {
	return ps.db.Write(ctx, func(tx *sqlite.Tx) error {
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
