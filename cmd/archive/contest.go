package main

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/assignment/contest"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func contestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "contest",
		Short: "Import a real contest, and print standings",
		Long: `Import a real contest, and print a contest's standings.

Contests are held, replayed and sat on the server's pages, under Contests.`,
		Example: "  archive contest add event-feed.ndjson\n  archive contest standings 1 --at 240",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(contestAddCommand(), contestStandingsCommand())
	return cmd
}

type contestAddFlags struct {
	db      string
	server  serverFlags
	options catalog.AddOptions
}

func contestAddCommand() *cobra.Command {
	var flags contestAddFlags
	cmd := &cobra.Command{
		Use:   "add PATH...",
		Short: "Import a contest from a CLICS event feed or contest package",
		Long: `Import one contest, and print its id. A PATH is a CLICS event feed, or a folder or zip with
a contest package or with the contest's problem packages.

A feed alone gives a scoreboard. With its problems' packages, the contest can be sat: each
is matched to a problem by its name, or else by its folder and the problem's id or label.

Adding the contest again changes nothing, and a fuller feed replaces its results. A damaged
file is refused with its line, and nothing is stored.`,
		Example: `  archive contest add event-feed.ndjson
  archive contest add event-feed.ndjson problems/ --hidden --server http://127.0.0.1:8080`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var u contest.Upload
			defer u.Close()
			for _, path := range paths {
				if err := u.AddPath(path); err != nil {
					return err
				}
			}
			done, err := importContest(cmd, flags, &u)
			if err != nil {
				return err
			}
			return printImport(cmd, done)
		},
	}
	addDBFlag(cmd, &flags.db)
	addServerFlags(cmd, &flags.server)
	cmd.Flags().StringVar(&flags.options.Prefix, "prefix", "", "a `word` to put before each problem's slug, if slugs such as a and b are taken")
	cmd.Flags().BoolVar(&flags.options.Hidden, "hidden", false, "hide the new problems, until an admin starts the contest for a group")
	return cmd
}

func importContest(cmd *cobra.Command, flags contestAddFlags, u *contest.Upload) (done api.ImportedContest, err error) {
	if flags.server.address != "" {
		c, err := flags.server.connect(cmd)
		if err != nil {
			return done, err
		}
		return c.ImportContest(cmd.Context(), u, flags.options)
	}
	// What a feed leaves in memory has few pointers, so collecting often costs little.
	defer debug.SetGCPercent(debug.SetGCPercent(30))
	a, err := openArchive(cmd, flags.db)
	if err != nil {
		return done, err
	}
	imported, err := a.Contests.Import(cmd.Context(), account.Keeper, u, flags.options)
	return api.ImportedContestOf(imported), errors.Join(err, a.Close())
}

func printImport(cmd *cobra.Command, done api.ImportedContest) error {
	cmd.PrintErrf("%s %s: %s, %s, %s\n", done.Status, done.Title,
		puzzle.Count(done.Teams, "team"), puzzle.Count(done.Problems, "problem"), puzzle.Count(done.Attempts, "attempt"))
	if len(done.Packages.Problems) > 0 {
		cmd.PrintErrln("problem packages:", done.Packages.Summary)
	}
	printTroubles(cmd, done.Packages)
	for _, note := range done.Notes {
		cmd.PrintErrln("note:", note)
	}
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), done.ID); err != nil || len(done.Packages.Refused) == 0 {
		return err
	}
	return fmt.Errorf("refused %s; the contest and the rest are in the archive", puzzle.Count(len(done.Packages.Refused), "package"))
}
