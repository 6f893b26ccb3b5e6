package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/api/client"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/packaged"
	"github.com/contestarchive/contest-archive/internal/text/progress"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

type stressOptions struct {
	programFlags
	seed   uint64
	runs   int
	time   time.Duration
	server serverFlags
}

func stressCommand() *cobra.Command {
	o := stressOptions{programFlags: programFlags{problem: problemFlags{testsOptional: true}}}
	cmd := &cobra.Command{
		Use:   "stress [PROBLEM] {SOURCE | -- COMMAND...}",
		Short: "Hunt a failing input for a local program, and shrink it",
		Long: `Run a program on generated inputs until it gives a wrong answer, crashes or passes
a limit. Then shrink that input, and name the mistake if it is a known one. Where
test runs the same tests every time, stress makes new ones.

For any problem, its samples and a program that is right (a brute force, or
somebody's accepted solution) are enough. What an input looks like is learnt
from the samples: 'archive rules' shows that, and --rules corrects it.

The program reads standard input and prints to standard output. It runs on this
machine only: --server uploads just the failing input and the output, and prints
the link. The exit status is 1 when a failure is found.`,
		Example: `  archive stress mine.cpp --against brute.py --tests samples/
  archive stress floodit mine.cpp
  archive stress slitherlink --out failing.in -- python3 mine.py`,
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return stress(cmd, args, o) },
	}
	addProgramFlags(cmd, &o.programFlags, 30*time.Second)
	addSeedFlag(cmd, &o.seed)
	cmd.Flags().IntVar(&o.runs, "runs", 200, "the `number` of inputs to try; the default is for a built-in problem")
	cmd.Flags().DurationVar(&o.time, "for", 20*time.Second, "the most time to hunt; the default is for a problem that is not built in")
	addServerFlags(cmd, &o.server)
	return cmd
}

func stress(cmd *cobra.Command, args []string, o stressOptions) error {
	own, command := splitAtDash(cmd, args)
	s, err := o.problem.subjectOf(cmd, own, command)
	if err != nil {
		return err
	}
	if o.runs < 1 {
		return usageErrorf("--runs must be at least 1")
	}
	if o.time <= 0 {
		return usageErrorf("--for must be a time such as 30s")
	}
	if s.problem == "" && o.problem.standIns.Reference == "" {
		return usageErrorf("name a program that is right with --against, as in:\n%s", cmd.Example)
	}
	var server *client.Client
	if o.server.address != "" {
		if _, err := findProblem(s.problem); err != nil {
			return fmt.Errorf("--server takes inputs of the built-in problems only, and %w", err)
		}
		if server, err = o.server.connect(cmd); err != nil {
			return err
		}
	}

	return withTester(cmd, s, o.programFlags, func(ctx context.Context, t tester.Tester) error {
		report, err := hunt(ctx, cmd, t, o)
		if errors.Is(err, packaged.ErrNoReference) {
			return usageErrorf("%v. Name a program that is right with --against, or save it in the problem's folder as brute.py, brute.cpp or the like", err)
		} else if err != nil {
			return err
		}
		if report.Verdict == tester.NoFailure {
			return finishHunt(cmd, t, o, report)
		}
		err = finishWithEdit(ctx, cmd, t, o.programFlags, report, cmp.Or(report.Explanation(), report.Summary()))
		if server != nil && report.Smallest != nil {
			if failed := uploadFailure(ctx, cmd, server, s.problem, *report.Smallest, o.json); failed != nil {
				return errors.Join(errors.Unwrap(err), failed)
			}
		}
		return err
	})
}

// finishHunt reports a hunt that found no failure.
func finishHunt(cmd *cobra.Command, t tester.Tester, o stressOptions, report tester.Report) error {
	if isBuiltIn(t.Problem) { // its generator makes what its tests are made of
		report.Verdict = tester.Accepted
	}
	if err := finishReport(cmd, o.programFlags, report, report.Tried.Text()); err != nil || report.Tried.Inputs > 0 {
		return err
	}
	return errors.New("no input could be tried: `archive rules` shows what was learnt, and --rules or --gen corrects it")
}

// plan gives a hunt the bounds that were asked for, or else the problem's usual one.
func (o stressOptions) plan(cmd *cobra.Command, p tester.Problem) tester.Hunt {
	plan := tester.Hunt{Seed: chooseSeed(cmd, o.seed)}
	runs, timed := cmd.Flags().Changed("runs"), cmd.Flags().Changed("for")
	if runs || !timed && isBuiltIn(p) {
		plan.Inputs = o.runs
	}
	if timed || plan.Inputs == 0 {
		plan.For = o.time
	}
	return plan
}

// hunt returns the report on a hunt, with its failure explained.
func hunt(ctx context.Context, cmd *cobra.Command, t tester.Tester, o stressOptions) (tester.Report, error) {
	plan := o.plan(cmd, t.Problem)
	bar := progress.New(cmd.ErrOrStderr(), "Testing", plan.Inputs)
	t.OnResult = func(tester.Result) { bar.Add(1) }
	report, failure, err := t.Hunt(ctx, plan)
	bar.Done()

	switch {
	case errors.Is(err, context.Canceled):
		return report, fmt.Errorf("stopped after %s, with no failure so far", puzzle.Count(len(report.Tests), "input"))
	case failure == nil:
		return report, err
	}
	cmd.PrintErrf("Input %d fails (%s). Shrinking it.\n", len(report.Tests), outcome(failure.Verdict))
	if o.shrinkTime == 0 {
		report.Notes = append(report.Notes, tester.CutShort)
	}
	return whileShrinking(cmd, t, func(t tester.Tester) (tester.Report, error) { return t.ExplainTrial(ctx, report, *failure) })
}

// outcome is the word for a failure in the names of the submissions that stress makes.
func outcome(v tester.Verdict) string {
	return cmp.Or(map[tester.Verdict]string{
		tester.RunTimeError: "crash", tester.TimeLimit: "time-out", tester.OutputLimit: "too much output", tester.MemoryLimit: "too much memory",
	}[v], v.Words())
}

// uploadFailure stores a failure on a server, and prints its link.
func uploadFailure(ctx context.Context, cmd *cobra.Command, server *client.Client, problem string, f tester.Failure, asJSON bool) error {
	u := submission.Upload{Problem: problem, Name: "stress: " + outcome(f.Verdict), Input: f.RawInput}
	// A program may print the right answers and then crash or hang, and the
	// server would count that as solved.
	if f.Verdict == tester.WrongAnswer {
		u.Answer = append([]byte{}, f.RawOutput...) // an empty output is still an output
	} else {
		u.Note = f.Message
	}
	stored, err := server.Submit(ctx, u)
	if err != nil {
		return fmt.Errorf("the failing input was not uploaded: %w", err)
	}
	out := cmd.OutOrStdout()
	if asJSON {
		out = cmd.ErrOrStderr()
	}
	_, err = fmt.Fprintf(out, "\n%s\n", server.URL(stored.Path()))
	return err
}
