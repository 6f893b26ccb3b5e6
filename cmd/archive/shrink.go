package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/tester"
)

func shrinkCommand() *cobra.Command {
	f := programFlags{problem: problemFlags{testsOptional: true}}
	cmd := &cobra.Command{
		Use:   "shrink [PROBLEM] {SOURCE INPUT | INPUT -- COMMAND...}",
		Short: "Make an input that a program fails on as small as it can be",
		Long: `Run a program on one input. If it fails, find a smaller input on which it fails
in the same way, and explain that as test does. Ctrl-C shows the smallest so far.

INPUT may be - for standard input. The exit status is 1 when the program fails.`,
		Example: `  archive shrink floodit mine.cpp boards.in --out small.in
  archive shrink floodit boards.in -- ./mine
  archive shrink mine.cpp large.in --against right.cpp --tests samples/`,
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			// INPUT is the last argument before --, unless PROBLEM stands there alone or nothing does.
			var path string
			own, command := splitAtDash(cmd, args)
			if len(own) > 1 || len(own) == 1 && f.problem.hasStandIns() && len(command) > 0 && exists(own[0]) && !isDir(own[0]) {
				own, path = own[:len(own)-1], own[len(own)-1]
			} else if len(command) > 0 {
				command, path = command[:len(command)-1], command[len(command)-1]
			}
			s, err := f.problem.subjectOf(cmd, own, command)
			if err != nil {
				return usageErrorf("name the problem, the program and the input, as in:\n%s", cmd.Example)
			}
			if err := checkOut(f.out, path); err != nil {
				return err
			}
			input, err := readFile(cmd, path)
			if err != nil {
				return err
			}
			return withTester(cmd, s, f, func(ctx context.Context, t tester.Tester) error {
				report, err := whileShrinking(cmd, t, func(t tester.Tester) (tester.Report, error) { return t.Shrink(ctx, displayName(path), input) })
				switch {
				case errors.As(err, new(tester.InputError)):
					return inputError(path, intake.Open(problems, input), err)
				case err != nil:
					return err
				case report.Verdict == tester.Accepted:
					return finishReport(cmd, f, report, "The program passes this input, so there is nothing to shrink.\n")
				}
				return finishWithEdit(ctx, cmd, t, f, report, cmp.Or(report.Explanation(), report.Summary()))
			})
		},
	}
	addProgramFlags(cmd, &f, time.Minute)
	return cmd
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
