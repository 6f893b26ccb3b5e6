package main

import (
	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/problem/load"
)

// addStandInFlags adds the flags that stand in for the files of a plain folder.
func addStandInFlags(cmd *cobra.Command, s *load.StandIns) {
	flags := cmd.Flags()
	flags.StringVar(&s.Tests, "tests", "", "a `folder` or zip of tests, such as 1.in and 1.out")
	flags.StringVar(&s.Reference, "against", "", "the `source` of a program that is taken to be right")
	flags.StringVar(&s.Generator, "gen", "", "the `source` of a program that is given a seed, and prints an input")
	flags.StringVar(&s.Checker, "checker", "", "the `source` of a testlib checker, for a problem with several right answers")
	flags.StringVar(&s.Validator, "validator", "", "the `source` of a program that exits with 0 or 42 if its input is legal")
	flags.StringVar(&s.Rules, "rules", "", "a `file` of rules for legal inputs, as 'archive rules' prints them")
	flags.Float64Var(&s.Tolerance, "tolerance", 0, "the absolute or relative `error` allowed in numbers, such as 1e-6")
}
