package main

import (
	"context"
	"net/url"
	"slices"

	"github.com/spf13/cobra"

	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// attemptFilter reads the history's filters as a filter of attempts, or says why
// they are not one.
func attemptFilter(ctx context.Context, a *archive.Archive, filters url.Values) (attemptdb.Filter, error) {
	values := url.Values{}
	for name, given := range filters {
		if name == "submitter" {
			name = "person"
		}
		if !slices.Contains(attempt.FilterNames, name) {
			return attemptdb.Filter{}, usageErrorf("attempts cannot be picked by --%s", flagFor(name))
		}
		values[name] = given
	}
	f, err := attempt.ParseFilter(values, time.UTC)
	if err == nil && f.Problem != "" {
		_, err = a.Catalog.Find(ctx, account.Keeper, f.Problem)
	}
	return f, err
}

// rejudgeAttempts queues attempts. Unless it is the whole command, it says nothing of none.
func rejudgeAttempts(cmd *cobra.Command, a *archive.Archive, f attemptdb.Filter, dryRun, alone bool) error {
	count, err := a.Attempts.RejudgeAll(cmd.Context(), account.Keeper, f, dryRun)
	switch {
	case err != nil || count == 0 && !alone:
	case dryRun:
		cmd.PrintErrf("%s would be queued\n", puzzle.Count(count, "attempt"))
	default:
		cmd.PrintErrf("queued %s, for a server with --run-programs to judge again\n", puzzle.Count(count, "attempt"))
	}
	return err
}
