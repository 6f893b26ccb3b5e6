package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/tester"
)

type testOptions struct {
	programFlags
	noShrink, watch bool
}

func testCommand() *cobra.Command {
	var o testOptions
	cmd := &cobra.Command{
		Use:   "test PROBLEM {SOURCE | -- COMMAND...}",
		Short: "Give a program its verdict, and explain a failure",
		Long: `Build a program, run it on the problem's tests under the contest's limits, and
print a line for each test. After a failure, show the smallest failing input,
both answers, and the mistake if it is known.

The extension of SOURCE gives its language: C, C++, Java, Python, Go, Rust,
Kotlin or JavaScript. The program reads standard input and prints to standard
output. The exit status is 0 for accepted, and 1 for any other verdict.`,
		Example: `  archive test floodit mine.cpp
  archive test slitherlink Main.java --out failing.in
  archive test floodit mine.cpp --watch --suggest
  archive test floodit -- ./mine
  archive test mine.py --tests my-tests --against brute.py`,
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			own, command := splitAtDash(cmd, args)
			s, err := o.problem.subjectOf(cmd, own, command)
			if err != nil {
				return err
			}
			if o.noShrink {
				o.shrinkTime = 0
			}
			if o.watch {
				return watchTests(cmd, s, o)
			}
			return withTester(cmd, s, o.programFlags, func(ctx context.Context, t tester.Tester) error {
				t, err := o.withOwnTests(cmd, t)
				if err != nil {
					return err
				}
				return testProgram(ctx, cmd, t, o, func(tester.Report) {})
			})
		},
	}
	addProgramFlags(cmd, &o.programFlags, time.Minute)
	cmd.Flags().BoolVar(&o.noShrink, "no-shrink", false, "show the smallest failing test as it is")
	cmd.Flags().BoolVar(&o.watch, "watch", false, "test again after each save, the last failing input first, until Ctrl-C")
	return cmd
}

// withOwnTests gives a built-in problem the tests of --tests. Any other problem has them already.
func (o testOptions) withOwnTests(cmd *cobra.Command, t tester.Tester) (_ tester.Tester, err error) {
	if isBuiltIn(t.Problem) && o.problem.standIns.Tests != "" {
		var notes []string
		t.Tests, notes, err = tester.ReadFolder(o.problem.standIns.Tests)
		printNotes(cmd, notes)
	}
	return t, err
}

// testProgram judges a program and explains its failure. It tells explained of the report before it prints that.
func testProgram(ctx context.Context, cmd *cobra.Command, t tester.Tester, o testOptions, explained func(tester.Report)) error {
	all := t.Tests
	if all == nil {
		all = t.Problem.Tests()
	}

	// The verdict is shown as it comes, since the explanation may take a while.
	show := func(text string) {
		if !o.json {
			fmt.Fprint(cmd.OutOrStdout(), text)
		}
	}
	width := 0
	for _, test := range all {
		width = max(width, len(test.Name))
	}
	t.OnResult = func(result tester.Result) { show(result.Line(width)) }
	report, err := t.Judge(ctx)
	if err != nil {
		return err
	}
	show(report.Summary())

	report, err = whileShrinking(cmd, t, func(t tester.Tester) (tester.Report, error) { return t.Explain(ctx, report) })
	explained(report)
	text := report.Explanation()
	if text != "" {
		text = "\n" + text
	}
	// The verdict stands even if it could not be explained.
	finished := finishWithEdit(ctx, cmd, t, o.programFlags, report, text)
	return cmp.Or(err, finished)
}
