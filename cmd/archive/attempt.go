package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/api/client"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

type attemptFlags struct {
	server serverFlags
	report programFlags // only --json and --out
}

func attemptCommand() *cobra.Command {
	var flags attemptFlags
	cmd := &cobra.Command{
		Use:   "attempt PROBLEM SOURCE --server URL",
		Short: "Send a program to an archive, and print its verdict",
		Long: `Send a program to an archive that runs programs, wait, and print what
'archive test' would. You need no compiler.

The attempt is kept under your account. The exit status is 0 for accepted, and 1
for any other verdict.`,
		Example:           "  archive attempt floodit mine.cpp --server https://archive.example.org",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return sendAttempt(cmd, flags, args[0], args[1]) },
	}
	addServerFlags(cmd, &flags.server)
	cmd.Flags().StringVar(&flags.report.out, "out", "", "write the smallest failing input to a `file`")
	cmd.Flags().BoolVar(&flags.report.json, "json", false, "print the report as JSON")
	return cmd
}

func sendAttempt(cmd *cobra.Command, flags attemptFlags, problem, path string) error {
	if flags.server.address == "" {
		return usageErrorf("name the archive with --server, or use 'archive test' to judge on this machine")
	}
	if err := checkOut(flags.report.out, path); err != nil {
		return err
	}
	file, err := readOneSource(path)
	if err != nil {
		return err
	}
	c, err := flags.server.connect(cmd)
	if err != nil {
		return err
	}
	sent, err := c.SendAttempt(cmd.Context(), problem, file.Name, file.Data)
	if err != nil {
		return err
	}
	cmd.PrintErrf("Attempt %d: %s\n", sent.ID, c.URL(sent.Path()))

	done, shown, err := awaitAttempt(cmd, c, sent, !flags.report.json)
	if errors.Is(err, context.Canceled) {
		return errors.New("stopped waiting; the attempt is still judged, and its page will have the verdict")
	} else if err != nil {
		return err
	}
	report := done.WholeReport()
	if done.HeldUntil != "" && report.Verdict != tester.Accepted {
		report.Notes = append(report.Notes, "What secret tests show is held back until "+readableTime(done.HeldUntil, time.Local)+".")
	}
	if f := report.Smallest; f != nil {
		if f.RawInput = []byte(f.Input); len(f.Input) != f.InputBytes && flags.report.out != "" {
			report.Notes = append(report.Notes, "The server keeps only the start of so large an input, so "+flags.report.out+" is not whole.")
		}
	}
	return finishReport(cmd, flags.report, report, strings.TrimPrefix(report.Text(), shown))
}

// readableTime words a time from the API for someone in the given zone.
func readableTime(stamp string, zone *time.Location) string {
	t, err := time.Parse(time.RFC3339, stamp)
	if err != nil {
		return stamp
	}
	return t.In(zone).Format("Mon 2 Jan 2006, 15:04 MST")
}

// readOneSource refuses a program of several files, which would not compile on the server.
func readOneSource(path string) (program.File, error) {
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return program.File{}, usageErrorf("there is no source file %s", path)
	}
	source, err := program.ReadSource(path)
	if err != nil {
		return program.File{}, exitError{exitUsage, err}
	}
	if len(source.Files) > 1 {
		return program.File{}, usageErrorf("an attempt is one file, and %s includes %s: paste that in", path, source.Files[1].Name)
	}
	return source.Files[0], nil
}

// awaitAttempt asks until an attempt is done. With early set it prints the verdict
// while the explanation is still to come, and returns what it printed.
func awaitAttempt(cmd *cobra.Command, c *client.Client, a api.Attempt, early bool) (_ api.Attempt, shown string, err error) {
	const longestPause, longestOutage = time.Second, 5 * time.Minute
	var reason string
	for pause, heard := 25*time.Millisecond, time.Now(); a.State != attemptdb.Done; pause = min(pause*5/4, longestPause) {
		select {
		case <-time.After(pause):
		case <-cmd.Context().Done():
			return a, shown, cmd.Context().Err()
		}
		now, err := c.Attempt(cmd.Context(), a.ID)
		switch {
		case err == nil:
			a, heard = now, time.Now()
		case !client.IsOutage(err) || time.Since(heard) > longestOutage || cmd.Context().Err() != nil:
			return a, shown, err
		default: // an attempt outlives a restart of the server
			now.WaitingReason = err.Error()
		}
		if now.WaitingReason != "" && now.WaitingReason != reason {
			reason = now.WaitingReason
			cmd.PrintErrln("note: waiting:", reason)
		}
		if early && shown == "" && a.Verdict != "" && a.State != attemptdb.Done {
			shown = a.WholeReport().Text()
			fmt.Fprint(cmd.OutOrStdout(), shown)
		}
	}
	return a, shown, nil
}
