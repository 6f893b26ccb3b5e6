package problemdb

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Version is one state of a problem's package. Its hashes name files of JSON.
type Version struct {
	Digest, PackageHash, PageHash string
	// Improvable is true if adding the package again may convert its statement better.
	Improvable bool
	// Derived is zero unless the package states no time limit, and one has been derived.
	Derived TimeLimit
}

// A TimeLimit was derived from the runs of a package's accepted programs.
type TimeLimit struct {
	Time  time.Duration `json:"time"`
	Basis string        `json:"basis"` // see [problem.Limits]
}

// Apply puts the time limit, unless it is zero, among a problem's limits.
func (t TimeLimit) Apply(limits *problem.Limits) {
	if t.Time > 0 {
		limits.Time, limits.TimeBasis = t.Time, t.Basis
	}
}

// Version returns one of a problem's versions.
func (ps *Problems) Version(ctx context.Context, p Problem, number int) (Version, error) {
	return readVersion(ctx, ps.db, p, number)
}

func readVersion(ctx context.Context, q sqlite.Querier, p Problem, number int) (v Version, err error) {
	err = sqlite.Get(ctx, q, `SELECT digest, package_hash, page_hash, improvable, derived_limit, limit_origin FROM problem_versions WHERE problem_id = ? AND number = ?`,
		[]any{p.id, number}, &v.Digest, &v.PackageHash, &v.PageHash, &v.Improvable, &v.Derived.Time, &v.Derived.Basis)
	v.Derived.Time *= time.Millisecond
	return v, errs.Missing(err, "%s has no version %d", p.Slug, number)
}

// KeepTimeLimit stores a version's derived time limit, unless it has one already.
func (ps *Problems) KeepTimeLimit(ctx context.Context, p Problem, number int, t TimeLimit) error {
	return ps.db.Write(ctx, func(tx *sqlite.Tx) error {
		first, err := tx.Update(`UPDATE problem_versions SET derived_limit = ?, limit_origin = ? WHERE problem_id = ? AND number = ? AND derived_limit = 0`,
			t.Time.Milliseconds(), t.Basis, p.id, number)
		if first == 0 {
			return err
		}
		return tx.Exec(`UPDATE problems SET time_limit = ? WHERE id = ? AND version = ?`, t.Time.Milliseconds(), p.id, number)
	})
}

// Package returns the whole of a version, which is secret.
func (ps *Problems) Package(ctx context.Context, p Problem, number int) (pkg *problem.Problem, err error) {
	v, err := ps.Version(ctx, p, number)
	if err == nil {
		err = readJSON(ctx, ps.Files(), v.PackageHash, &pkg)
	}
	if err == nil {
		v.Derived.Apply(&pkg.Limits)
	}
	return pkg, err
}

type listedVersion struct {
	slug                  string
	number                int
	packageHash, pageHash string
}

func allVersions(ctx context.Context, q sqlite.Querier) ([]listedVersion, error) {
	return sqlite.All(ctx, q, func(rows *sql.Rows) (v listedVersion, err error) {
		err = rows.Scan(&v.slug, &v.number, &v.packageHash, &v.pageHash)
		return v, err
	}, `SELECT slug, number, package_hash, page_hash FROM problem_versions JOIN problems ON id = problem_id -- scans: every version is wanted`)
}

// files lists those that a version's package names, and those that its page does.
func (v listedVersion) files(ctx context.Context, q sqlite.Querier) (secret, public []problem.File, err error) {
	var pkg problem.Problem
	var page Page
	err = errors.Join(readJSON(ctx, allFiles{q}, v.packageHash, &pkg), readJSON(ctx, PublicFiles{q}, v.pageHash, &page))
	return pkg.Files(), page.Files(), err
}
