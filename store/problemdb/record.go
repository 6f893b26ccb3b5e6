package problemdb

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

// Status is what became of a package.
type Status string

// The statuses.
const (
	Added     Status = "added"
	Updated   Status = "updated" // it is a new version
	Converted Status = "converted"
	Unchanged Status = "unchanged"
	Refused   Status = "refused"
)

// Outcome reports on one package. Converted means that it had not changed,
// but that its statement could now be converted better.
type Outcome struct {
	// Problem has only its Slug if the package was refused.
	Problem Problem
	Status  Status
	// Reason says why it was refused, and starts with its path.
	Reason string
	// Notes say what was left out or assumed. Warnings are those that need attention.
	Notes, Warnings []string
}

// Summary is what became of all the packages that were added together.
type Summary struct {
	// Counts is a phrase such as "9 added, 1 refused; 2 need attention".
	Counts   string
	Warnings []Warning
}

// Warning is a note that needs attention, and the problems that have it.
type Warning struct {
	Text  string
	Slugs []string
}

// Change is a package whose files are written, and whose rows are still to be.
// If its Status is set already, there is nothing to write.
type Change struct {
	Outcome
	Version
	words string
}

func shortLine(text string) string { return fmt.Sprintf("%.200s", typed.OneLine(text)) }

// NewChange returns the rows of a package. Hidden counts only if the problem is new.
func NewChange(pkg *problem.Problem, hidden bool) Change {
	p := Problem{
		Slug: pkg.Slug, Title: shortLine(pkg.Title), Contest: shortLine(pkg.Contest), Hidden: hidden, Tests: len(pkg.Tests),
		TimeLimit: pkg.Limits.Time, MemoryLimit: pkg.Limits.Memory, CodeLimit: pkg.Limits.Code,
	}
	// Problems of no contest come last.
	group := "1"
	if p.Contest == "" {
		group = "2"
	}
	p.SortKey = strings.Join([]string{group + Fold(p.Contest), p.Contest, Fold(p.Title), p.Slug}, "\t")
	words := slices.Concat([]string{p.Slug, p.Title, p.Contest}, slices.Sorted(maps.Values(pkg.Names)), pkg.Keywords)
	for _, credit := range pkg.Credits {
		words = append(words, credit.Names...)
	}
	return Change{Outcome{Problem: p}, Version{Digest: pkg.Digest()}, fmt.Sprintf("%.2000s", Fold(strings.Join(words, " ")))}
}

// record writes the rows. It compares with the newest version again, because
// another addition may have committed since the package was read.
func (c Change) record(tx *sqlite.Tx) (Outcome, error) {
	if c.Status != "" {
		return c.Outcome, nil
	}
	p := &c.Problem
	c.Status, p.Version = Added, 1
	old, err := find(context.Background(), tx, Viewer{Admin: true}, tx.Now(), p.Slug)
	if err == nil {
		stored, err := readVersion(context.Background(), tx, old, old.Version)
		switch {
		case err != nil:
			return Outcome{}, err
		case stored.Digest != c.Digest:
			c.Status, p.Version, p.Hidden = Updated, old.Version+1, old.Hidden
		case stored.Improvable && !c.Improvable:
			return Outcome{Problem: old, Status: Converted, Notes: c.Notes, Warnings: c.Warnings}, tx.Exec(`
				UPDATE problem_versions SET package_hash = ?, page_hash = ?, improvable = 0 WHERE problem_id = ? AND number = ?`,
				c.PackageHash, c.PageHash, old.id, old.Version)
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
		[]any{p.Slug, p.Hidden, p.Version, p.Title, p.Contest, p.TimeLimit.Milliseconds(), p.MemoryLimit, p.CodeLimit, p.Tests, p.SortKey, c.words},
		&p.id)
	if err != nil {
		return Outcome{}, err
	}
	return c.Outcome, tx.Exec(`INSERT INTO problem_versions (problem_id, number, created_at, digest, package_hash, page_hash, improvable) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		p.id, p.Version, tx.Now().UnixMicro(), c.Digest, c.PackageHash, c.PageHash, c.Improvable)
}
