package problemdb

import (
	"context"
	"net/url"
	"slices"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
)

// Page returns what is public of a problem's newest version.
func (ps *Problems) Page(ctx context.Context, p Problem) (page Page, err error) {
	v, err := ps.Version(ctx, p, p.Version)
	if err == nil {
		err = readJSON(ctx, ps.PublicFiles(), v.PageHash, &page)
		v.Derived.Apply(&page.Limits)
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
	// Points is false of a scoring problem that was added before points were given.
	Points      bool `json:"points,omitempty"`
	Interactive bool `json:"interactive,omitempty"`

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
		files = append(files, sample.Input, sample.Answer, sample.Interaction)
	}
	return slices.DeleteFunc(files, func(f problem.File) bool { return !f.Exists() })
}
