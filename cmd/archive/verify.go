package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/text/progress"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func verifyCommand() *cobra.Command {
	var db string
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check that an archive is whole",
		Long: `Check that an archive is whole, even while it is served.

It checks the database's structure, every upload against its hash, every stored
case, game and run, the totals, the search index, every file of every packaged
problem, and every attempt. It prints a line for each fault, and then exits with
status 1. It repairs nothing.`,
		Example: "  archive verify\n  archive verify --db monday.db",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withArchive(cmd, openExisting, db, func(a *archive.Archive) error { return verify(cmd, a, db) })
		},
	}
	addDBFlag(cmd, &db)
	return cmd
}

func verify(cmd *cobra.Command, a *archive.Archive, db string) error {
	bar, faults := progress.New(cmd.ErrOrStderr(), "verifying", 0), 0
	report := func(fault string) {
		faults++
		bar.Above(func() { fmt.Fprintln(cmd.OutOrStdout(), fault) })
	}
	n, err := a.Verify(cmd.Context(), report, bar.Set)
	var packaged, attempts, runs int
	if err == nil {
		packaged, err = a.Catalog.Verify(cmd.Context(), report)
	}
	if err == nil {
		attempts, err = a.Attempts.Verify(cmd.Context(), report)
	}
	if err == nil {
		runs, err = a.Runs.Verify(cmd.Context(), report)
	}
	bar.Done()
	switch {
	case cmd.Context().Err() != nil:
		return errors.New("stopped before the end")
	case err != nil:
		return fmt.Errorf("checking %s: %w", db, err)
	case faults > 0:
		return fmt.Errorf("%s has %s: keep the file, and restore a backup", db, puzzle.Count(faults, "fault"))
	}
	var more string
	if packaged > 0 {
		more = ", " + puzzle.Count(packaged, "packaged problem")
	}
	if attempts > 0 {
		more += ", " + puzzle.Count(attempts, "attempt")
	}
	if runs > 0 {
		more += ", " + puzzle.Count(runs, "run")
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s is whole: %s, %s, %s, %s, %s%s\n", db,
		puzzle.Count(n.Submissions, "submission"), puzzle.Count(n.Judgements, "judgement"),
		puzzle.Count(n.Files, "file"), puzzle.Count(n.Boards, "board"), puzzle.Count(n.Games, "saved game"), more)
	return err
}
