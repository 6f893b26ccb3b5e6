package problemdb

import (
	"context"
	"net/url"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Version is one state of a problem's package. Its hashes name files of JSON.
type Version struct {
	Digest, PackageHash, PageHash string
	// Improvable is true if adding the package again may convert its statement better.
	Improvable bool
}

// Version returns one of a problem's versions.
func (ps *Problems) Version(ctx context.Context, p Problem, number int) (Version, error) {
	return readVersion(ctx, ps.db, p, number)
}

func readVersion(ctx context.Context, q sqlite.Querier, p Problem, number int) (v Version, err error) {
	err = sqlite.Get(ctx, q, `SELECT digest, package_hash, page_hash, improvable FROM problem_versions WHERE problem_id = ? AND number = ?`,
		[]any{p.id, number}, &v.Digest, &v.PackageHash, &v.PageHash, &v.Improvable)
	return v, errs.Missing(err, "%s has no version %d", p.Slug, number)
}

// Package returns the whole of a version, which is secret.
func (ps *Problems) Package(ctx context.Context, p Problem, number int) (pkg *problem.Problem, err error) {
	v, err := ps.Version(ctx, p, number)
	if err == nil {
		err = readJSON(ctx, ps.Files(), v.PackageHash, &pkg)
	}
	return pkg, err
}

// Page returns what is public of a problem's newest version.
func (ps *Problems) Page(ctx context.Context, p Problem) (page Page, err error) {
	v, err := ps.Version(ctx, p, p.Version)
	if err == nil {
		err = readJSON(ctx, ps.PublicFiles(), v.PageHash, &page)
	}
	return page, err
}

// Page is all that is public of a package. It is stored as JSON. Its files have
// the paths that [FileAddress] takes.
type Page struct {
	Names       map[string]string `json:"names,omitempty"`
	Sources     []problem.Origin  `json:"sources,omitempty"`
	Credits     []problem.Credit  `json:"credits,omitempty"`
	License     string            `json:"license,omitempty"`
	RightsOwner string            `json:"rights_owner,omitempty"`
	Limits      problem.Limits    `json:"limits"`
	Scoring     bool              `json:"scoring,omitempty"`

	Statements     []statement.Statement `json:"statements,omitempty"`
	StatementFiles []problem.File        `json:"statement_files,omitempty"`
	Samples        []problem.Sample      `json:"samples,omitempty"`
	Attachments    []problem.File        `json:"attachments,omitempty"`
}

// The folders that a page's files are in.
const (
	StatementFolder  = "statement/"
	SampleFolder     = "samples/"
	AttachmentFolder = "attachments/"
)

// FileAddress gives the URL of a problem's public file. Stored statements
// contain these addresses, so they must keep working.
func FileAddress(slug, path string) string {
	return (&url.URL{Path: "/problems/" + slug + "/files/" + path}).EscapedPath()
}

// Files lists the files that the page names.
func (p Page) Files() []problem.File {
	files := slices.Concat(p.StatementFiles, p.Attachments)
	for _, sample := range p.Samples {
		files = append(files, sample.Input, sample.Answer)
	}
	return files
}
