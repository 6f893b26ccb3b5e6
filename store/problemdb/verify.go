package problemdb

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Verify checks every stored file against its hash, and that every version of
// every problem has all its files. It calls fault with each thing that is
// wrong, and returns the number of packaged problems. An addition under way is no fault.
func (ps *Problems) Verify(ctx context.Context, fault func(string)) (problems int, err error) {
	snapshot, err := ps.db.Snapshot(ctx)
	if err != nil {
		return 0, err
	}
	defer snapshot.Close()
	v := verifier{db: snapshot, fault: fault, damaged: make(map[string]bool)}
	for _, check := range []func(context.Context) error{v.files, v.versions, v.newestVersions} {
		if err := check(ctx); ctx.Err() != nil || sqlite.IsDiskError(err) {
			return 0, errors.Join(ctx.Err(), err)
		} else if err != nil {
			fault(fmt.Sprintf("the problems could not be checked to the end: %v", err))
			return 0, nil
		}
	}
	err = sqlite.Get(ctx, snapshot, `SELECT count(*) FROM problems -- scans: verify reads everything`, nil, &problems)
	return problems, err
}

type verifier struct {
	db    sqlite.Querier
	fault func(string)
	// damaged has the hashes of the files that do not match them.
	damaged map[string]bool
}

func (v verifier) files(ctx context.Context) error {
	type file struct {
		id, size int64
		hash     string
		secret   bool
	}
	for after := int64(0); ; {
		files, err := sqlite.All(ctx, v.db, func(rows *sql.Rows) (f file, err error) {
			err = rows.Scan(&f.id, &f.size, &f.hash, &f.secret)
			return f, err
		}, `SELECT id, size, hash, secret FROM package_files WHERE addition_id = 0 AND id > ? ORDER BY id LIMIT 500`, after)
		if err != nil || len(files) == 0 {
			return err
		}
		for _, f := range files {
			sum := sha256.New()
			_, err := io.Copy(sum, openByID(ctx, v.db, f.id, f.size, f.secret))
			if ctx.Err() != nil || sqlite.IsDiskError(err) {
				return err
			}
			if err != nil || hex.EncodeToString(sum.Sum(nil)) != f.hash {
				v.damaged[f.hash] = true
				v.fault(fmt.Sprintf("package file %d does not match its hash", f.id))
			}
			after = f.id
		}
	}
}

func (v verifier) versions(ctx context.Context) error {
	versions, err := allVersions(ctx, v.db)
	for _, version := range versions {
		name := fmt.Sprintf("version %d of %s", version.number, version.slug)
		secret, public, err := version.files(ctx, v.db)
		if ctx.Err() != nil {
			return err
		} else if err != nil {
			v.fault(name + " cannot be read")
			continue
		}
		v.present(ctx, name, allFiles{v.db}, secret)
		v.present(ctx, "the page of "+name, PublicFiles{v.db}, public)
	}
	return err
}

func (v verifier) present(ctx context.Context, owner string, stored problem.Opener, files []problem.File) {
	for _, file := range files {
		// A stored file needs no closing.
		if _, err := stored.Open(ctx, file); (err != nil || v.damaged[file.Hash]) && ctx.Err() == nil {
			v.fault(fmt.Sprintf("%s has lost %q", owner, file.Path))
		}
	}
}

func (v verifier) newestVersions(ctx context.Context) error {
	slugs, err := sqlite.All(ctx, v.db, sqlite.Column[string], `
		SELECT slug FROM problems
		WHERE (version, version) IS NOT (SELECT count(*), max(number) FROM problem_versions WHERE problem_id = id)
		-- scans: verify reads everything`)
	for _, slug := range slugs {
		v.fault(slug + " has lost a version")
	}
	return err
}
