package main

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/errs"
)

func problemRemoveCommand() *cobra.Command {
	var flags backendFlags
	var confirmed bool
	cmd := &cobra.Command{
		Use:   "remove SLUG",
		Short: "Remove a packaged problem for good",
		Long: `Remove a packaged problem for good, with every version of it.

If it has attempts or an editorial, or is part of an assignment, this says what
would go and removes nothing, unless you add --yes. To keep those, use
'archive problem hide'.`,
		Example: "  archive problem remove qaly\n  archive problem remove qaly --yes",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.use(cmd, openExisting, func(b backend) error { return removeProblem(cmd, b, args[0], confirmed) })
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&confirmed, "yes", false, "remove its attempts, its editorial and its place in assignments too")
	return cmd
}

func removeProblem(cmd *cobra.Command, b backend, slug string, confirmed bool) error {
	removal, err := b.RemoveProblem(cmd.Context(), slug, confirmed)
	refusal, remote := errors.AsType[*api.Problem](err)
	if !confirmed && (errs.KindOf(err) == errs.Conflict || remote && refusal.Status == http.StatusConflict) {
		return fmt.Errorf("%w\nAdd --yes to confirm", err)
	} else if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "removed %s, with %s\n", removal.Slug, english.OxfordWordSeries(removal.Parts(), "and"))
	return nil
}
