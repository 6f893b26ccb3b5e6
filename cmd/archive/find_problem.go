package main

import (
	"os"
	"path/filepath"
	"slices"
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

// problemFlags say where the PROBLEM of test, shrink, stress and rules is to be found.
type problemFlags struct {
	db       string
	standIns load.StandIns
	// testsOptional is for a command that can do with rules or a generator.
	testsOptional bool
}

func (f problemFlags) hasStandIns() bool { return f.standIns != load.StandIns{} }

func addProblemFlags(cmd *cobra.Command, f *problemFlags) {
	addDBFlag(cmd, &f.db)
	addStandInFlags(cmd, &f.standIns)
	cmd.Long += `

PROBLEM is a built-in problem, a folder or zip with tests or a problem package, or
the slug of a problem in the archive that --db names. With --tests, --against and
the like it may be left out. A problem's own programs are built and run: use
--sandbox for one that you do not trust.`
}

// find resolves a PROBLEM argument: as a built-in problem, then as a path, and then as
// a stored problem. With --db, a stored problem comes before a folder of its name.
// With no name, the flags make the problem.
//
// The runner is for the problem's own programs. The caller must call done when it has
// finished with the problem.
func (f problemFlags) find(cmd *cobra.Command, name string, runner *program.Runner) (p tester.Problem, done func(), err error) {
	builtIn, unknown := problems.Find(name)
	if unknown == nil {
		if f.standIns != (load.StandIns{Tests: f.standIns.Tests}) {
			return nil, nil, usageErrorf("%s is built in, with its own answers and inputs, so it takes no --against, --gen, --checker, --validator, --rules or --tolerance", name)
		}
		return builtin.New(builtIn), func() {}, nil
	}
	isPath, wantsStored := name == "" || filepath.Base(name) != name, cmd.Flags().Changed("db")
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
	pkg, files, closer, err := load.Load(cmd.Context(), name, load.Options{StandIns: f.standIns, TestsOptional: f.testsOptional || f.standIns.Tests != ""})
	if err != nil {
		return nil, nil, err
	}
	return f.openPackage(cmd, pkg, files, runner, func() { closer.Close() })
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
	files, standIns, err := f.standIns.Apply(cmd.Context(), pkg, files)
	if err != nil {
		a.Close()
		return nil, nil, err
	}
	return f.openPackage(cmd, pkg, files, runner, func() { standIns.Close(); a.Close() })
}

// openPackage takes charge of calling done, which closes what the files come from.
func (f problemFlags) openPackage(cmd *cobra.Command, pkg *problem.Problem, files problem.Opener, runner *program.Runner, done func()) (tester.Problem, func(), error) {
	if _, answered := pkg.Reference(); !answered && !f.testsOptional && f.standIns.Tests != "" {
		if err := leaveOutUnanswered(cmd, pkg); err != nil {
			done()
			return nil, nil, err
		}
	}
	if pkg.Scoring && pkg.Points == nil {
		cmd.PrintErrln("note: The contest gave points for this problem. Here each group of tests gets a verdict, and no points.")
	}
	p, err := packaged.Open(cmd.Context(), pkg, files, runner)
	var conflicts []string
	if err == nil {
		conflicts, err = p.RuleConflicts(cmd.Context())
	}
	if err != nil {
		done()
		return nil, nil, err
	}
	printNotes(cmd, conflicts)
	return p, done, nil
}

// leaveOutUnanswered drops the inputs of --tests that have no answer. A person's own
// folder often has one, such as a failing input that they saved.
func leaveOutUnanswered(cmd *cobra.Command, pkg *problem.Problem) error {
	pkg.Tests = slices.DeleteFunc(pkg.Tests, func(test problem.Test) bool {
		if !test.Answer.Exists() {
			cmd.PrintErrf("note: %s was left out: it has no answer beside it, and no --against gives one.\n", test.Name)
		}
		return !test.Answer.Exists()
	})
	if len(pkg.Tests) == 0 {
		return usageErrorf("no test has an answer: add pairs such as 1.in and 1.out, or give a right program with --against")
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isBuiltIn(p tester.Problem) bool {
	_, ok := p.(builtin.Problem)
	return ok
}
