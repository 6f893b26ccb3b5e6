package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func problemHideCommand() *cobra.Command {
	var flags problemStoreFlags
	var undo bool
	cmd := &cobra.Command{
		Use:     "hide SLUG...",
		Short:   "Hide packaged problems from all but admins",
		Long:    "Hide packaged problems from all but admins. Nothing is deleted, and --undo shows them again.",
		Example: "  archive problem hide qaly\n  archive problem hide qaly --undo",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, slugs []string) error {
			return flags.use(cmd, openExisting, func(store problemStore) error { return hideProblems(cmd, store, slugs, !undo) })
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&undo, "undo", false, "show the problems again")
	return cmd
}

func hideProblems(cmd *cobra.Command, store problemStore, slugs []string, hidden bool) error {
	for _, slug := range slugs {
		p, err := store.SetProblemHidden(cmd.Context(), slug, hidden)
		if err != nil {
			return err
		}
		state := "shown"
		if p.Hidden {
			state = "hidden"
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s is %s\n", p.Slug, state)
	}
	return nil
}
