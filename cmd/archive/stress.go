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
	"github.com/contestarchive/contest-archive/internal/text/progress"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

type stressOptions struct {
	programFlags
	seed   uint64
	runs   int
	server serverFlags
}

func stressCommand() *cobra.Command {
	var o stressOptions
	cmd := &cobra.Command{
		Use:   "stress PROBLEM {SOURCE | -- COMMAND...}",
		Short: "Hunt a failing input for a local program, and shrink it",
		Long: `Run a program on generated inputs until it gives a wrong answer, crashes or passes
a limit. Then shrink that input, and name the mistake if it is a known one. Where
test runs the same tests every time, stress makes new ones.

The program reads standard input and prints to standard output. It runs on this
machine only: --server uploads just the failing input and the output, and prints
the link. The exit status is 1 when a failure is found.`,
		Example: `  archive stress floodit mine.cpp
  archive stress slitherlink --out failing.in -- python3 mine.py`,
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return stress(cmd, args, o) },
	}
	addProgramFlags(cmd, &o.programFlags, 30*time.Second)
	addSeedFlag(cmd, &o.seed)
	cmd.Flags().IntVar(&o.runs, "runs", 200, "the `number` of inputs to try")
	addServerFlags(cmd, &o.server)
	return cmd
}

func stress(cmd *cobra.Command, args []string, o stressOptions) error {
	own, command := splitAtDash(cmd, args)
	s, err := subjectOf(cmd, own, command)
	if err != nil {
		return err
	}
	if o.runs < 1 {
		return usageErrorf("--runs must be at least 1")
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
		if err != nil {
			return err
		}
		if report.Verdict == tester.Accepted {
			return finishReport(cmd, o.programFlags, report, fmt.Sprintf("No failure found in %s.\n", puzzle.Count(len(report.Tests), "input")))
		}
		err = finishReport(cmd, o.programFlags, report, cmp.Or(report.Explanation(), report.Summary()))
		if server != nil && report.Smallest != nil {
			if failed := uploadFailure(ctx, cmd, server, s.problem, *report.Smallest, o.json); failed != nil {
				return errors.Join(errors.Unwrap(err), failed)
			}
		}
		return err
	})
}

// hunt returns the report on a hunt, with its failure explained.
func hunt(ctx context.Context, cmd *cobra.Command, t tester.Tester, o stressOptions) (tester.Report, error) {
	seed := chooseSeed(cmd, o.seed)
	bar := progress.New(cmd.ErrOrStderr(), "Testing", o.runs)
	t.OnResult = func(tester.Result) { bar.Add(1) }
	report, failure, err := t.Hunt(ctx, seed, o.runs)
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
	_, err = fmt.Fprintf(out, "\n%s\n", server.URL(stored))
	return err
}
