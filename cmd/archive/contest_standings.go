package main

import (
	"errors"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/contest"
)

type standingsFlags struct {
	db, format string
	server     serverFlags
	minute     int
}

func contestStandingsCommand() *cobra.Command {
	var flags standingsFlags
	cmd := &cobra.Command{
		Use:   "standings ID",
		Short: "Print a contest's standings",
		Long: `Print a contest's official standings as CSV: rank, name, and solved and penalty, or points.
More columns follow, with two for each problem. The format json is a CLICS scoreboard.

With the archive's file or an admin's token, they have the verdicts that a freeze hides.`,
		Example: "  archive contest standings 1 --at 240\n  archive contest standings 1 --format xlsx > standings.xlsx",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return usageErrorf("%q is not a contest's id, which is a number such as 1", args[0])
			}
			var minute *int
			if cmd.Flags().Changed("at") {
				minute = &flags.minute
			}
			final, err := printStandings(cmd, flags, id, minute)
			if err == nil && !final && minute == nil {
				cmd.PrintErrln("note: these standings are not final: some attempts are pending, or part of the contest is still to come")
			}
			return err
		},
	}
	addDBFlag(cmd, &flags.db)
	addServerFlags(cmd, &flags.server)
	cmd.Flags().IntVar(&flags.minute, "at", 0, "the standings when the clock showed this `minute` (default: the latest)")
	cmd.Flags().StringVar(&flags.format, "format", "csv", "the `format`: csv, xlsx, jsonl or json")
	return cmd
}

func printStandings(cmd *cobra.Command, flags standingsFlags, id int64, minute *int) (final bool, err error) {
	format, err := contest.FindFormat(flags.format)
	if err != nil {
		return false, err
	}
	if file, ok := cmd.OutOrStdout().(*os.File); ok && format.Binary && term.IsTerminal(int(file.Fd())) {
		return false, usageErrorf("%s is not text: save it with > standings.%[1]s", format.Name)
	}
	if flags.server.address != "" {
		c, err := flags.server.connect(cmd)
		if err != nil {
			return false, err
		}
		return c.Standings(cmd.Context(), cmd.OutOrStdout(), id, minute, format.Name)
	}
	a, err := openExisting(cmd, flags.db)
	if err != nil {
		return false, err
	}
	s, err := a.Contests.Export(cmd.Context(), account.Keeper, id, contest.Query{Minute: minute}, format, cmd.OutOrStdout())
	return s.Final(), errors.Join(err, a.Close())
}
