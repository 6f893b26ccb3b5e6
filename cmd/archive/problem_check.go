package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/packaged"
)

type problemCheckOptions struct {
	timeLimit            time.Duration
	jobs                 int
	quick, sandbox, json bool
}

func problemCheckCommand() *cobra.Command {
	var o problemCheckOptions
	cmd := &cobra.Command{
		Use:   "check PATH",
		Short: "Run a package's validators and jury programs on its tests",
		Long: `Run the input validators and the jury's programs of a package, or of each package
of a contest, on its tests. Print a table of programs against tests, and then what
disagrees: a test that a validator rejects, or a program whose verdicts or points
are not those that the package claims. The exit status is 1 if anything disagrees.

This builds and runs the package's code: use --sandbox for a package that you do
not trust.`,
		Example: `  archive problem check contest/hindex
  archive problem check contest.zip --quick`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return checkPackages(cmd, args[0], o) },
	}
	flags := cmd.Flags()
	flags.Var(timeLimitFlag{&o.timeLimit}, "time-limit", "the processor time for one test (default: the package's)")
	flags.IntVar(&o.jobs, "jobs", 0, "the `number` of runs at a time (default: all cores)")
	flags.BoolVar(&o.quick, "quick", false, "stop each program at its first failure, unless its points need more tests")
	flags.BoolVar(&o.sandbox, "sandbox", false, "build and run inside bubblewrap (Linux)")
	flags.BoolVar(&o.json, "json", false, "print one JSON object for each package")
	return cmd
}

func checkPackages(cmd *cobra.Command, path string, o problemCheckOptions) error {
	if o.timeLimit < 0 || o.jobs < 0 {
		return usageErrorf("--time-limit and --jobs cannot be negative")
	}
	if o.jobs == 0 {
		o.jobs = runtime.GOMAXPROCS(0)
	}
	source, err := load.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	runner, err := program.New(cmd.Context(), program.Options{Sandbox: o.sandbox})
	if err != nil {
		return err
	}
	allAgree := true
	for _, folder := range source.Folders {
		pkg, files, err := source.Read(cmd.Context(), folder, load.Options{})
		agrees := false
		if err == nil {
			printNotes(cmd, pkg.Notes)
			agrees, err = checkPackage(cmd, pkg, files, runner, o)
		}
		switch {
		case cmd.Context().Err() != nil:
			return errors.New("stopped")
		case err != nil && len(source.Folders) == 1:
			return err
		case err != nil: // one package that cannot be read does not stop the contest's others
			cmd.PrintErrf("%s: %v\n\n", folder.Slug, err)
		}
		allAgree = allAgree && agrees
	}
	if !o.json {
		cmd.PrintErr(packaged.AuditLegend)
	}
	if !allAgree {
		return exitError{status: exitFailure}
	}
	return nil
}

func checkPackage(cmd *cobra.Command, pkg *problem.Problem, files problem.Opener, runner *program.Runner, o problemCheckOptions) (agrees bool, err error) {
	p, err := packaged.Open(cmd.Context(), pkg, files, runner)
	if err == nil && o.timeLimit == 0 {
		err = settleTimeLimit(cmd.Context(), cmd, p, o.jobs)
	}
	if err != nil {
		return false, err
	}
	out, table := cmd.OutOrStdout(), p.AuditTable()
	var printRow func(packaged.AuditRow)
	if !o.json {
		fmt.Fprint(out, table.Head(o.timeLimit))
		printRow = func(row packaged.AuditRow) { fmt.Fprint(out, table.Row(row)) }
	}
	audit, err := p.Audit(cmd.Context(), tester.Tester{TimeLimit: o.timeLimit, Jobs: o.jobs, EveryTest: !o.quick, StopEarly: o.quick}, printRow)
	switch {
	case err != nil:
		return false, err
	case o.json:
		err = json.NewEncoder(out).Encode(audit)
	default:
		_, err = fmt.Fprintf(out, "\n%s\n", audit.Summary())
	}
	return len(audit.Disagreements()) == 0, err
}
