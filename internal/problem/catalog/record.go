package catalog

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// change is a package whose files are written, and whose rows are still to be.
// If its Status is set already, there is nothing to write.
type change struct {
	Outcome
	version
	words string
}

func titleOf(pkg *problem.Problem) string { return fmt.Sprintf("%.200s", typed.OneLine(pkg.Title)) }

func contestOf(pkg *problem.Problem) string { return fmt.Sprintf("%.200s", typed.OneLine(pkg.Contest)) }

func newChange(pkg *problem.Problem, hidden bool) change {
	p := Problem{
		Slug: pkg.Slug, Title: titleOf(pkg), Contest: contestOf(pkg), Hidden: hidden, Tests: len(pkg.Tests),
		TimeLimit: pkg.Limits.Time, MemoryLimit: pkg.Limits.Memory, CodeLimit: pkg.Limits.Code,
	}
	// Problems of no contest come last.
	group := "1"
	if p.Contest == "" {
		group = "2"
	}
	p.sortKey = strings.Join([]string{group + fold(p.Contest), p.Contest, fold(p.Title), p.Slug}, "\t")
	words := slices.Concat([]string{p.Slug, p.Title, p.Contest}, slices.Sorted(maps.Values(pkg.Names)), pkg.Keywords)
	for _, credit := range pkg.Credits {
		words = append(words, credit.Names...)
	}
	return change{Outcome{Problem: p}, version{digest: pkg.Digest()}, fmt.Sprintf("%.2000s", fold(strings.Join(words, " ")))}
}

// record writes the rows. It compares with the newest version again, because
// another addition may have committed since the package was read.
func (c change) record(tx *sqlite.Tx) (Outcome, error) {
	if c.Status != "" {
		return c.Outcome, nil
	}
	p := &c.Problem
	c.Status, p.Version = Added, 1
	old, err := sqlite.One(context.Background(), tx, scanProblem, selectProblems+` AND slug = ?3`, true, tx.Now().UnixMicro(), p.Slug)
	if err == nil {
		stored, err := readVersion(context.Background(), tx, old.id, old.Version)
		switch {
		case err != nil:
			return Outcome{}, err
		case stored.digest != c.digest:
			c.Status, p.Version, p.Hidden = Updated, old.Version+1, old.Hidden
		case stored.improvable && !c.improvable:
			return Outcome{Problem: old, Status: Converted, Notes: c.Notes}, tx.Exec(`
				UPDATE problem_versions SET package_hash = ?, page_hash = ?, improvable = 0 WHERE problem_id = ? AND number = ?`,
				c.packageHash, c.pageHash, old.id, old.Version)
		default:
			return Outcome{Problem: old, Status: Unchanged}, nil
		}
	} else if !errors.Is(err, errs.ErrNotFound) {
		return Outcome{}, err
	}

	err = tx.Get(`
		INSERT INTO problems (slug, hidden, version, title, contest, time_limit, memory_limit, code_limit, tests, sort_key, words)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
		ON CONFLICT (slug) DO UPDATE SET (version, title, contest, time_limit, memory_limit, code_limit, tests, sort_key, words)
			= (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
		RETURNING id`,
		[]any{p.Slug, p.Hidden, p.Version, p.Title, p.Contest, p.TimeLimit.Milliseconds(), p.MemoryLimit, p.CodeLimit, p.Tests, p.sortKey, c.words},
		&p.id)
	if err != nil {
		return Outcome{}, err
	}
	return c.Outcome, tx.Exec(`INSERT INTO problem_versions (problem_id, number, created_at, digest, package_hash, page_hash, improvable) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		p.id, p.Version, tx.Now().UnixMicro(), c.digest, c.packageHash, c.pageHash, c.improvable)
}
