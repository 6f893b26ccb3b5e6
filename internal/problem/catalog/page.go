package catalog

import (
	"context"
	"net/url"
	"slices"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
)

// Page is all that is public of a package. It is stored as JSON. Its files have
// the paths that [Catalog.OpenFile] takes.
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
	statementFolder  = "statement/"
	sampleFolder     = "samples/"
	AttachmentFolder = "attachments/"
)

// FileAddress gives the URL of a problem's public file. Stored statements
// contain these addresses, so they must keep working.
func FileAddress(slug, path string) string {
	return (&url.URL{Path: "/problems/" + slug + "/files/" + path}).EscapedPath()
}

func newPage(pkg *problem.Problem, converted statement.Result) Page {
	page := Page{
		Names: pkg.Names, Sources: pkg.Sources, Credits: pkg.Credits, License: pkg.License, RightsOwner: pkg.RightsOwner,
		Limits: pkg.Limits, Scoring: pkg.Scoring, Statements: converted.Statements,
	}
	for _, file := range converted.Files {
		file.Path = statementFolder + file.Path
		page.StatementFiles = append(page.StatementFiles, file)
	}
	for _, sample := range pkg.Samples {
		sample.Input.Path, sample.Answer.Path = sampleFolder+sample.Name+".in", sampleFolder+sample.Name+".ans"
		page.Samples = append(page.Samples, sample)
	}
	for _, file := range pkg.Attachments {
		file.Path = AttachmentFolder + file.Path
		page.Attachments = append(page.Attachments, file)
	}
	return page
}

func (p Page) files() []problem.File {
	files := slices.Concat(p.StatementFiles, p.Attachments)
	for _, sample := range p.Samples {
		files = append(files, sample.Input, sample.Answer)
	}
	return files
}

// Page returns what is public of a packaged problem's newest version, and an
// Opener that can reach no secret file.
func (c *Catalog) Page(ctx context.Context, by account.Actor, slug string) (Page, problem.Opener, error) {
	var page Page
	p, err := c.findPackaged(ctx, by, slug)
	if err != nil {
		return page, nil, err
	}
	v, err := readVersion(ctx, c.db, p.id, p.Version)
	if err != nil {
		return page, nil, err
	}
	files := publicFiles{c.db}
	err = readJSON(ctx, files, v.pageHash, &page)
	return page, files, err
}

// OpenFile opens one of the files that a problem's page names.
func (c *Catalog) OpenFile(ctx context.Context, by account.Actor, slug, path string) (problem.File, *Contents, error) {
	page, _, err := c.Page(ctx, by, slug)
	if err != nil {
		return problem.File{}, nil, err
	}
	for _, file := range page.files() {
		if file.Path == path {
			contents, err := publicFiles{c.db}.open(ctx, file)
			return file, contents, err
		}
	}
	return problem.File{}, nil, errs.Errorf(errs.NotFound, "%s has no file %q", slug, path)
}
