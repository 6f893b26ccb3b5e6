package main

import (
	"github.com/spf13/cobra"
)

func problemCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "problem",
		Short: "Start, add, list, hide, remove and check problems",
		Long: `Start, add, list, hide, remove and check problems that come as plain folders, ICPC problem
packages or Polygon packages.

Only check runs a problem's code.`,
		Example: "  archive problem add rocky-mountain-2018/\n  archive problem list",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(problemNewCommand(), problemAddCommand(), problemListCommand(), problemHideCommand(), problemOpenCommand(), problemRemoveCommand(), problemCheckCommand())
	return cmd
}
