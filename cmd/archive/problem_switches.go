package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
)

func problemHideCommand() *cobra.Command {
	return switchCommand(&cobra.Command{
		Use:     "hide SLUG...",
		Short:   "Hide packaged problems from all but admins",
		Long:    "Hide packaged problems from all but admins. Nothing is deleted, and --undo shows them again.",
		Example: "  archive problem hide qaly\n  archive problem hide qaly --undo",
	}, "show the problems again", func(ctx context.Context, b backend, slug string, on bool) (string, error) {
		p, err := b.SetProblemHidden(ctx, slug, on)
		if p.Hidden {
			return p.Slug + " is hidden", err
		}
		return p.Slug + " is shown", err
	})
}

func problemOpenCommand() *cobra.Command {
	return switchCommand(&cobra.Command{
		Use:   "open SLUG...",
		Short: "Open problems' secret tests to everyone, for practice",
		Long: `Open problems' secret tests to everyone, for practice. Students can then download
the tests, and an attempt shows any test that it fails. --undo makes them secret
again, but people keep what they have seen.`,
		Example: "  archive problem open qaly\n  archive problem open qaly --undo",
	}, "make the tests secret again", func(ctx context.Context, b backend, slug string, on bool) (string, error) {
		tests, err := b.SetTestsOpen(ctx, slug, on)
		if tests.Open {
			return "the tests of " + tests.Slug + " are open", err
		}
		return "the tests of " + tests.Slug + " are secret", err
	})
}

// switchCommand completes a command that turns a switch of some problems on, or with --undo off.
// It prints the line that set returns for each.
func switchCommand(cmd *cobra.Command, undoUsage string, set func(ctx context.Context, b backend, slug string, on bool) (string, error)) *cobra.Command {
	var flags backendFlags
	flags.addTo(cmd)
	undo := cmd.Flags().Bool("undo", false, undoUsage)
	cmd.Args = cobra.MinimumNArgs(1)
	cmd.RunE = func(cmd *cobra.Command, slugs []string) error {
		return flags.use(cmd, openExisting, func(b backend) error {
			for _, slug := range slugs {
				line, err := set(cmd.Context(), b, slug, !*undo)
				if err != nil {
					return err
				}
				fmt.Fprintln(cmd.OutOrStdout(), line)
			}
			return nil
		})
	}
	return cmd
}
