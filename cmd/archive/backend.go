package main

import (
	"context"
	"math"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// A backend is an archive, in its file or on its server.
type backend interface {
	Submit(ctx context.Context, u submission.Upload) (api.Submission, error)
	KeepRun(ctx context.Context, u score.Upload) (api.Run, error)
	// URL returns the address of the page with a path, or "" if there is no server.
	URL(path string) string
	Problems(ctx context.Context, q problemdb.Query) (api.ProblemList, error)
	AddProblems(ctx context.Context, options catalog.AddOptions, sources ...*load.Source) (api.Addition, error)
	SetProblemHidden(ctx context.Context, slug string, hidden bool) (api.ListedProblem, error)
	SetTestsOpen(ctx context.Context, slug string, open bool) (api.OpenTests, error)
	RemoveProblem(ctx context.Context, slug string, confirmed bool) (problemdb.Removal, error)
}

// backendFlags are --db and --server.
type backendFlags struct {
	db     string
	server serverFlags
}

func (f *backendFlags) addTo(cmd *cobra.Command) {
	addDBFlag(cmd, &f.db)
	addServerFlags(cmd, &f.server)
}

// use calls work with the archive that the flags name. It opens a file with open.
func (f *backendFlags) use(cmd *cobra.Command, open opener, work func(backend) error) error {
	if f.server.address != "" {
		c, err := f.server.connect(cmd)
		if err != nil {
			return err
		}
		return work(c)
	}
	return withArchive(cmd, open, f.db, func(a *archive.Archive) error { return work(localBackend{a}) })
}

// localBackend is the backend of whoever has the archive's file.
type localBackend struct{ *archive.Archive }

func (localBackend) URL(string) string { return "" }

func (l localBackend) Submit(ctx context.Context, u submission.Upload) (api.Submission, error) {
	s, err := l.Submissions.Submit(ctx, account.Keeper, u)
	return api.SubmissionOf(s), err
}

func (l localBackend) KeepRun(ctx context.Context, u score.Upload) (api.Run, error) {
	run, err := l.Runs.Keep(ctx, account.Keeper, u)
	return api.RunOf(run), err
}

func (l localBackend) Problems(ctx context.Context, q problemdb.Query) (api.ProblemList, error) {
	list, err := l.Catalog.List(ctx, account.Keeper, q)
	return api.ProblemListOf(list), err
}

func (l localBackend) AddProblems(ctx context.Context, options catalog.AddOptions, sources ...*load.Source) (api.Addition, error) {
	outcomes, err := l.Catalog.Add(ctx, account.Keeper, options, sources...)
	return api.AdditionOf(outcomes), err
}

func (l localBackend) SetProblemHidden(ctx context.Context, slug string, hidden bool) (api.ListedProblem, error) {
	p, err := l.Catalog.SetHidden(ctx, account.Keeper, slug, hidden)
	return api.ListedProblemOf(p), err
}

func (l localBackend) SetTestsOpen(ctx context.Context, slug string, open bool) (api.OpenTests, error) {
	p, err := l.Catalog.SetTestsOpen(ctx, account.Keeper, slug, open)
	return api.OpenTests{Slug: p.Slug, Open: open}, err
}

func (l localBackend) RemoveProblem(ctx context.Context, slug string, confirmed bool) (problemdb.Removal, error) {
	if confirmed {
		return l.Catalog.Remove(ctx, account.Keeper, slug, math.MaxInt)
	}
	return l.Catalog.Remove(ctx, account.Keeper, slug, catalog.Unconfirmed)
}
