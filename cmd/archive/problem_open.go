package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func problemOpenCommand() *cobra.Command {
	var flags problemStoreFlags
	var undo bool
	cmd := &cobra.Command{
		Use:   "open SLUG...",
		Short: "Open problems' secret tests to everyone, for practice",
		Long: `Open problems' secret tests to everyone, for practice. Students can then download
the tests, and an attempt shows any test that it fails. --undo makes them secret
again, but people keep what they have seen.`,
		Example: "  archive problem open qaly\n  archive problem open qaly --undo",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, slugs []string) error {
			return flags.use(cmd, openExisting, func(store problemStore) error { return openTests(cmd, store, slugs, !undo) })
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&undo, "undo", false, "make the tests secret again")
	return cmd
}

func openTests(cmd *cobra.Command, store problemStore, slugs []string, open bool) error {
	state := "secret"
	if open {
		state = "open"
	}
	for _, slug := range slugs {
		tests, err := store.SetTestsOpen(cmd.Context(), slug, open)
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "the tests of %s are %s\n", tests.Slug, state)
	}
	return nil
}
