package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/builtin"
	"github.com/contestarchive/contest-archive/internal/tester/packaged"
)

// problemFlags say where the PROBLEM of test, shrink and stress is to be found.
type problemFlags struct{ db string }

func addProblemFlags(cmd *cobra.Command, f *problemFlags) {
	addDBFlag(cmd, &f.db)
	cmd.Long += `

PROBLEM is a built-in problem, the folder or zip of a problem package, or the slug
of a problem in the archive that --db names. A package's validators and jury
programs are built and run: use --sandbox for a package that you do not trust.`
}

// find resolves a PROBLEM argument: as a built-in problem, then as a path, and then as
// a stored problem. With --db, a stored problem comes before a folder of its name.
//
// The runner is for the problem's own programs. The caller must call done when it has
// finished with the problem.
func (f problemFlags) find(cmd *cobra.Command, name string, runner *program.Runner) (p tester.Problem, done func(), err error) {
	builtIn, unknown := problems.Find(name)
	if unknown == nil {
		return builtin.New(builtIn), func() {}, nil
	}
	isPath, wantsStored := filepath.Base(name) != name, cmd.Flags().Changed("db")
	if !isPath && (wantsStored || !exists(name) && exists(f.db)) {
		if p, done, err = f.findStored(cmd, name, runner); errs.KindOf(err) != errs.NotFound {
			return p, done, err
		}
		if !exists(name) {
			return nil, nil, usageErrorf("%s has no problem %q, and no package has that path; `archive problem list` names its problems", f.db, name)
		}
	}
	if !isPath && !exists(name) {
		return nil, nil, usageErrorf("%w; for any other, give the path of its package, or --db and its slug", unknown)
	}
	pkg, files, closer, err := load.Load(cmd.Context(), name, load.Options{})
	if err != nil {
		return nil, nil, err
	}
	return openPackage(cmd, pkg, files, runner, closer)
}

func (f problemFlags) findStored(cmd *cobra.Command, slug string, runner *program.Runner) (tester.Problem, func(), error) {
	a, err := openExisting(cmd, f.db)
	if err != nil {
		return nil, nil, usageErrorf("%w", err)
	}
	pkg, files, err := a.Catalog.Package(cmd.Context(), account.Keeper, strings.ToLower(slug), 0)
	if err != nil {
		a.Close()
		return nil, nil, err
	}
	return openPackage(cmd, pkg, files, runner, a)
}

// openPackage takes charge of closing what the files come from.
func openPackage(cmd *cobra.Command, pkg *problem.Problem, files problem.Opener, runner *program.Runner, source io.Closer) (tester.Problem, func(), error) {
	if pkg.Scoring && pkg.Points == nil {
		cmd.PrintErrln("note: The contest gave points for this problem. Here each group of tests gets a verdict, and no points.")
	}
	p, err := packaged.Open(cmd.Context(), pkg, files, runner)
	if err != nil {
		source.Close()
		return nil, nil, err
	}
	return p, func() { source.Close() }, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
