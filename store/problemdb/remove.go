package problemdb

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Removal counts what goes with a problem. Its JSON is part of the API.
type Removal struct {
	Slug     string `json:"slug"`
	Versions int    `json:"version_count"`
	Attempts int    `json:"attempt_count"`
	People   int    `json:"person_count"` // who sent those attempts
	Comments int    `json:"comment_count"`
	// Assignments are the titles of those that lose the problem.
	Assignments []string `json:"assignments"`
	Editorial   bool     `json:"editorial"`
}

// LosesWork reports whether anything goes that adding the package again would not bring back.
func (r Removal) LosesWork() bool { return r.Attempts > 0 || len(r.Assignments) > 0 || r.Editorial }

// Parts words each kind of thing that goes.
func (r Removal) Parts() []string {
	parts := []string{english.Plural(r.Versions, "version", "") + " of its package"}
	if r.Attempts > 0 {
		parts = append(parts, english.Plural(r.Attempts, "attempt", "")+" by "+english.Plural(r.People, "person", "people"))
	}
	if r.Comments > 0 {
		parts = append(parts, english.Plural(r.Comments, "comment", ""))
	}
	if r.Editorial {
		parts = append(parts, "its editorial")
	}
	for _, title := range r.Assignments {
		parts = append(parts, "its place and its grades in the assignment “"+title+"”")
	}
	return parts
}

// Removal returns what would go with a problem now.
func (ps *Problems) Removal(ctx context.Context, p Problem) (Removal, error) {
	return countRemoval(ctx, ps.db, p)
}

func countRemoval(ctx context.Context, q sqlite.Querier, p Problem) (r Removal, err error) {
	r.Slug, r.Versions = p.Slug, p.Version
	err = sqlite.Get(ctx, q, `SELECT count(*), count(DISTINCT owner_id), coalesce(sum((SELECT count(*) FROM attempt_comments WHERE attempt_id = a.id)), 0),
			EXISTS (SELECT 1 FROM problem_settings WHERE problem = ?1 AND editorial != '')
		FROM attempts a WHERE problem = ?1 -- scans: one problem's attempts`, []any{p.Slug}, &r.Attempts, &r.People, &r.Comments, &r.Editorial)
	if err != nil {
		return r, err
	}
	titles, err := sqlite.All(ctx, q, sqlite.Column[string], `SELECT title FROM assignments WHERE id IN (SELECT assignment_id FROM assignment_problems WHERE problem = ?)`, p.Slug)
	r.Assignments = append([]string{}, titles...)
	return r, err
}

// Remove deletes a problem with all that belongs to it, if agree returns no error for that.
//
// Its files are handed to an addition that is never committed, so they are deleted in short
// transactions, and even after a kill. No other addition may run meanwhile, because it
// might count on one of those files.
func (ps *Problems) Remove(ctx context.Context, p Problem, agree func(Removal) error) (r Removal, err error) {
	a, err := ps.Begin(ctx)
	if err != nil {
		return r, err
	}
	defer a.Close(ctx)
	if err := a.checkAlone(ctx, ps.db); err != nil {
		return r, err
	}
	hashes, err := ps.ownFiles(ctx, p)
	if err != nil {
		return r, err
	}
	err = ps.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		ctx := context.WithoutCancel(ctx)
		if r, err = countRemoval(ctx, tx, p); err != nil {
			return err
		}
		if err := cmp.Or(agree(r), a.checkAlone(ctx, tx)); err != nil {
			return err
		}
		return errors.Join(
			attemptdb.EraseProblem(tx, p.Slug),
			tx.Exec(`DELETE FROM assignment_problems WHERE problem = ?`, p.Slug),
			tx.Exec(`DELETE FROM problem_settings WHERE problem = ?`, p.Slug),
			tx.Exec(`DELETE FROM problem_versions WHERE problem_id = ?`, p.id),
			tx.Exec(`DELETE FROM problems WHERE id = ?`, p.id),
			tx.Exec(`UPDATE package_files SET addition_id = ? WHERE hash IN (SELECT value FROM json_each(?)) AND addition_id = 0`, a.id, string(hashes)))
	})
	return r, err
}

// checkAlone fails if another addition is under way, or has begun since this one.
func (a *Addition) checkAlone(ctx context.Context, q sqlite.Querier) error {
	alone, err := sqlite.One(ctx, q, sqlite.Column[bool], `SELECT (SELECT count(*) FROM additions) = 1 AND seq = ?
		FROM sqlite_sequence WHERE name = 'additions' -- scans: both tables have few rows`, a.id)
	if err == nil && !alone {
		return errs.Errorf(errs.Conflict, "other problems are being added or removed; try again when that is done")
	}
	return err
}

// ownFiles returns the hashes of the files that no other problem names, as a JSON array.
func (ps *Problems) ownFiles(ctx context.Context, p Problem) ([]byte, error) {
	versions, err := allVersions(ctx, ps.db)
	if err != nil {
		return nil, err
	}
	own, shared := map[string]bool{}, map[string]bool{}
	for _, v := range versions {
		secret, public, err := v.files(ctx, ps.db)
		named := own
		if v.slug != p.Slug {
			if named = shared; err != nil { // a damaged problem can itself be removed
				return nil, err
			}
		}
		named[v.packageHash], named[v.pageHash] = true, true
		for _, file := range slices.Concat(secret, public) {
			named[file.Hash] = true
		}
	}
	maps.DeleteFunc(own, func(hash string, _ bool) bool { return shared[hash] })
	return json.Marshal(slices.AppendSeq([]string{}, maps.Keys(own)))
}
