package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/intake"
)

// The exit statuses of an input validator, by convention.
var (
	icpcValidator    = validatorStatuses{valid: 42, invalid: 43}
	testlibValidator = validatorStatuses{valid: 0, invalid: 3}
)

type validatorStatuses struct{ valid, invalid int }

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
			statuses := icpcValidator
			if testlib {
				statuses = testlibValidator
			}
			p, err := findProblem(args[0])
			if err != nil {
				return err
			}
			path := fileArgument(args)
			data, err := readFile(cmd, path)
			if errors.Is(err, intake.ErrTooLarge) {
				return exitError{statuses.invalid, err}
			} else if err != nil {
				return err
			}
			if err := intake.Validate(problems, p, data); err != nil {
				return exitError{statuses.invalid, inputError(path, data, err)}
			}
			return exitError{status: statuses.valid}
		},
	}
	cmd.Flags().BoolVar(&testlib, "testlib", false, "exit as a testlib validator does: 0 if valid, 3 if not")
	return cmd
}
