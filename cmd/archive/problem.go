package main

import (
	"context"
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

func problemCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "problem",
		Short: "Start, add, list, hide, remove and check problems",
		Long: `Start, add, list, hide, remove and check problems that come as plain folders, ICPC problem
packages or Polygon packages.

Only check runs a problem's code.`,
		Example: "  archive problem add rocky-mountain-2018/\n  archive problem list",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(problemNewCommand(), problemAddCommand(), problemListCommand(), problemHideCommand(), problemOpenCommand(), problemRemoveCommand(), problemCheckCommand())
	return cmd
}

// problemStore is an archive's problems, in its file or on its server.
type problemStore interface {
	Problems(ctx context.Context, q problemdb.Query) (api.ProblemList, error)
	AddProblems(ctx context.Context, options catalog.AddOptions, sources ...*load.Source) (api.Addition, error)
	SetProblemHidden(ctx context.Context, slug string, hidden bool) (api.ListedProblem, error)
	SetTestsOpen(ctx context.Context, slug string, open bool) (api.OpenTests, error)
	RemoveProblem(ctx context.Context, slug string, confirmed bool) (problemdb.Removal, error)
}

// problemStoreFlags are --db and --server.
type problemStoreFlags struct {
	db     string
	server serverFlags
}

func (f *problemStoreFlags) addTo(cmd *cobra.Command) {
	addDBFlag(cmd, &f.db)
	addServerFlags(cmd, &f.server)
}

// use calls work with the store that the flags name. It opens a file with open.
func (f *problemStoreFlags) use(cmd *cobra.Command, open func(*cobra.Command, string) (*archive.Archive, error), work func(problemStore) error) error {
	if f.server.address != "" {
		c, err := f.server.connect(cmd)
		if err != nil {
			return err
		}
		return work(c)
	}
	a, err := open(cmd, f.db)
	if err != nil {
		return err
	}
	return errors.Join(work(localProblems{a.Catalog}), a.Close())
}

// localProblems is the problemStore of whoever has the archive's file.
type localProblems struct{ catalog *catalog.Catalog }

func (l localProblems) Problems(ctx context.Context, q problemdb.Query) (api.ProblemList, error) {
	list, err := l.catalog.List(ctx, account.Keeper, q)
	return api.ProblemListOf(list), err
}

func (l localProblems) AddProblems(ctx context.Context, options catalog.AddOptions, sources ...*load.Source) (api.Addition, error) {
	outcomes, err := l.catalog.Add(ctx, account.Keeper, options, sources...)
	return api.AdditionOf(outcomes), err
}

func (l localProblems) SetProblemHidden(ctx context.Context, slug string, hidden bool) (api.ListedProblem, error) {
	p, err := l.catalog.SetHidden(ctx, account.Keeper, slug, hidden)
	return api.ListedProblemOf(p), err
}

func (l localProblems) SetTestsOpen(ctx context.Context, slug string, open bool) (api.OpenTests, error) {
	p, err := l.catalog.SetTestsOpen(ctx, account.Keeper, slug, open)
	return api.OpenTests{Slug: p.Slug, Open: open}, err
}

func (l localProblems) RemoveProblem(ctx context.Context, slug string, confirmed bool) (problemdb.Removal, error) {
	if confirmed {
		return l.catalog.Remove(ctx, account.Keeper, slug, math.MaxInt)
	}
	return l.catalog.Remove(ctx, account.Keeper, slug, catalog.Unconfirmed)
}
