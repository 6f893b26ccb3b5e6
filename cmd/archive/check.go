package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/tester/compare"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

type checkOptions struct {
	read                        intake.Options
	validator                   compare.Options
	moves, json, testlib, appes bool
}

func checkCommand() *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check PROBLEM INPUT [ANSWER]",
		Short: "Compare a program's output, and explain the first difference",
		Long: `Compare a program's output with the right one, token by token, as a contest
judge does. Show the wrong cases, and name the mistake if it is a known one.

It is also an output validator, which compares raw bytes, in two conventions:

  check PROBLEM INPUT ANSWER FEEDBACK_DIR [ARG...] < OUTPUT
      ICPC problem packages: exits 42 for accepted and 43 for a wrong answer.
      An ARG is one of the default validator's, such as case_sensitive.
  check --testlib PROBLEM INPUT OUTPUT ANSWER [REPORT [-appes]]
      Exits 0 for accepted, 1 for a wrong answer, 2 for a presentation error
      and 3 for a failure of its own.`,
		Example: `  archive check floodit boards.in mine.out
  ./mine < boards.in | archive check floodit boards.in
  echo 343212351463 | archive check floodit board.in --moves`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case o.testlib:
				return checkForTestlib(cmd, args, o)
			case len(args) >= 4 && isDir(args[3]) && !o.moves && !o.json:
				return checkForICPC(cmd, args, o)
			}
			return check(cmd, args, o)
		},
	}
	addReadFlags(cmd, &o.read)
	cmd.Flags().BoolVar(&o.moves, "moves", false, "ANSWER holds a line of moves for each case")
	cmd.Flags().BoolVar(&o.json, "json", false, "print the report as JSON")
	cmd.Flags().BoolVar(&o.testlib, "testlib", false, "take the arguments of a testlib checker, and exit as one does")
	cmd.Flags().BoolVar(&o.appes, "appes", false, "with --testlib, write REPORT as XML")
	addTestlibFlags(cmd, "testset", "group")
	cmd.MarkFlagsMutuallyExclusive("testlib", "moves")
	cmd.MarkFlagsMutuallyExclusive("testlib", "json")
	return cmd
}

func check(cmd *cobra.Command, args []string, o checkOptions) error {
	if len(args) == 2 {
		args = append(args, "-")
	}
	switch {
	case len(args) != 3:
		return usageErrorf("check takes PROBLEM INPUT [ANSWER]; as a validator it also needs a feedback folder that exists, or --testlib")
	case args[1] == "-" && args[2] == "-":
		return usageErrorf("only one of INPUT and ANSWER can be standard input")
	}
	p, cases, err := readCases(cmd, args[:2], o.read)
	if err != nil {
		return err
	}
	given, err := readFile(cmd, args[2])
	if err != nil {
		return err
	}
	if o.moves {
		return checkMoves(cmd, cases, given, o.json)
	}

	report := answer.Check(p, cases, answer.Expected(cases), given)
	if o.json {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	} else {
		printNotes(cmd, report.Notes)
		_, err = fmt.Fprint(cmd.OutOrStdout(), report.Text())
	}
	if err == nil && !report.Accepted {
		return exitError{status: exitFailure}
	}
	return err
}

func checkMoves(cmd *cobra.Command, cases []puzzle.Case, given []byte, asJSON bool) error {
	if _, ok := cases[0].(puzzle.Player); !ok {
		return usageErrorf("--moves is for a problem that is played in moves")
	}
	lists, err := answer.ReadMoves(given, len(cases))
	if err != nil {
		return exitError{exitUsage, err}
	}
	var verdict error
	for i, c := range cases {
		report, err := answer.CheckMoves(c, lists[i])
		if err != nil {
			return usageErrorf("case %d: %w", i+1, err)
		}
		if !report.Right {
			verdict = exitError{status: exitFailure}
		}
		if asJSON {
			err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
		} else {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Case %d: %s\n", i+1, report.Message)
		}
		if err != nil {
			return err
		}
	}
	return verdict
}
