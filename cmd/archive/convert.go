package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func convertCommand() *cobra.Command {
	var options intake.Options
	var to string
	cmd := &cobra.Command{
		Use:   "convert PROBLEM [FILE] --to FORMAT",
		Short: "Translate an input into another format",
		Long:  "Translate an input into another format. With --to contest it gives a clean copy.\n\nFormats:" + formatList(),
		Example: `  archive convert floodit boards.xlsx --to contest > boards.in
  archive convert slitherlink solved.in --to puzzlink`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := findProblem(args[0])
			if err != nil {
				return err
			}
			if err := intake.CheckFormat(p, to); err != nil {
				return err
			}
			_, cases, err := readCases(cmd, args, options)
			if err != nil {
				return err
			}
			return printCases(cmd, p, to, cases)
		},
	}
	addReadFlags(cmd, &options)
	cmd.Flags().StringVar(&to, "to", "", "the `format` to write")
	cobra.CheckErr(cmd.MarkFlagRequired("to"))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("to", completeFormat))
	return cmd
}

// printCases prints cases in a format, and notes what that leaves out.
func printCases(cmd *cobra.Command, p puzzle.Problem, format string, cases []puzzle.Case) error {
	written, err := intake.Write(p, format, cases...)
	if err != nil {
		return err
	}
	if written.Note != "" {
		cmd.PrintErrln("note:", written.Note)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), written.Text)
	return err
}

// formatList has a line for each problem.
func formatList() string {
	var list strings.Builder
	for _, p := range problems {
		list.WriteString("\n  " + p.Describe().Slug + ": " + strings.Join(intake.FormatNames(p), ", "))
	}
	return list.String()
}
