package main

import (
	"bufio"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/intake"
)

func judgeCommand() *cobra.Command {
	var options intake.Options
	cmd := &cobra.Command{
		Use:               "judge PROBLEM [FILE]",
		Short:             "Print the contest's expected output for an input",
		Example:           "  archive judge floodit boards.in > boards.ans",
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			_, cases, err := readCases(cmd, args, options)
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			for _, c := range cases {
				out.WriteString(c.Judge().Output)
			}
			return out.Flush()
		},
	}
	addReadFlags(cmd, &options)
	return cmd
}
