package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/answer/checker"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
)

func validateCommand() *cobra.Command {
	var testlib bool
	cmd := &cobra.Command{
		Use:   "validate PROBLEM [FILE]",
		Short: "Check an input byte for byte, as a problem package's validator",
		Long: `Check that an input has the contest's exact format and keeps to its limits.
Nothing is tidied or unpacked: one space too many makes an input invalid.

The exit status follows the ICPC problem package format, as DOMjudge and Kattis
use it: 42 for a valid input, and 43 for any other. With --testlib it is 0 and 3,
as Polygon expects.`,
		Example:           "  archive validate floodit < data/secret/01.in",
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			invalid, err := validate(cmd, args)
			switch {
			case testlib && (invalid != nil || err != nil):
				return exitError{int(checker.Failure), errors.Join(invalid, err)}
			case testlib:
				return nil
			case err != nil:
				return err
			case invalid != nil:
				return exitError{checker.WrongAnswer.ICPC(), invalid}
			}
			return exitError{status: checker.Accepted.ICPC()}
		},
	}
	cmd.Flags().BoolVar(&testlib, "testlib", false, "exit as a testlib validator does: 0 if valid, 3 if not")
	addTestlibFlags(cmd, "testset", "group", "testCase", "testCaseFileName", "testMarkupFileName", "testOverviewLogFileName")
	return cmd
}

// validate returns why an input is invalid, or else an error of its own.
func validate(cmd *cobra.Command, args []string) (invalid, err error) {
	p, err := findProblem(args[0])
	if err != nil {
		return nil, err
	}
	// testlib lists in this file the bounds that named values reach. We name none.
	if log := cmd.Flag("testOverviewLogFileName").Value.String(); log != "" && log != "stdout" && log != "stderr" {
		if err := os.WriteFile(log, nil, 0o666); err != nil {
			return nil, err
		}
	}
	path := fileArgument(args)
	data, err := readFile(cmd, path)
	if errors.Is(err, unpack.ErrTooLarge) {
		return err, nil
	} else if err != nil {
		return nil, err
	}
	if err := intake.Validate(problems, p, data); err != nil {
		return inputError(path, intake.Open(problems, data), err), nil
	}
	return nil, nil
}
