package catalog

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

func newPage(pkg *problem.Problem, converted statement.Result) problemdb.Page {
	page := problemdb.Page{
		Names: pkg.Names, Sources: pkg.Sources, Credits: pkg.Credits, License: pkg.License, RightsOwner: pkg.RightsOwner,
		Limits: pkg.Limits, Scoring: pkg.Scoring, Points: pkg.Points != nil, Interactive: pkg.Interactor != nil, Statements: converted.Statements,
	}
	for _, file := range converted.Files {
		file.Path = problemdb.StatementFolder + file.Path
		page.StatementFiles = append(page.StatementFiles, file)
	}
	for _, sample := range pkg.Samples {
		sample.Input.Path, sample.Answer.Path = problemdb.SampleFolder+sample.Name+".in", problemdb.SampleFolder+sample.Name+".ans"
		if sample.Interaction.Exists() {
			sample.Interaction.Path = problemdb.SampleFolder + sample.Name + ".interaction"
		}
		page.Samples = append(page.Samples, sample)
	}
	for _, file := range pkg.Attachments {
		file.Path = problemdb.AttachmentFolder + file.Path
		page.Attachments = append(page.Attachments, file)
	}
	return page
}

// Page returns what is public of a packaged problem's newest version, and an
// Opener that can reach no secret file.
func (c *Catalog) Page(ctx context.Context, by account.Actor, slug string) (page problemdb.Page, _ problemdb.PublicFiles, err error) {
	p, err := c.findPackaged(ctx, by, slug)
	if err == nil {
		page, err = c.stored.Page(ctx, p)
	}
	return page, c.stored.PublicFiles(), err
}

// OpenFile opens one of the files that a problem's page names.
func (c *Catalog) OpenFile(ctx context.Context, by account.Actor, slug, path string) (problem.File, *problemdb.Contents, error) {
	page, files, err := c.Page(ctx, by, slug)
	if err != nil {
		return problem.File{}, nil, err
	}
	for _, file := range page.Files() {
		if file.Path == path {
			contents, err := files.Contents(ctx, file)
			return file, contents, err
		}
	}
	return problem.File{}, nil, errs.Errorf(errs.NotFound, "%s has no file %q", slug, path)
}
