package main

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/search"
)

// searchFlags say where the server's searches run, and how far each may go.
type searchFlags struct {
	jobs    int
	timeout time.Duration
	memory  string
}

func addSearchFlags(cmd *cobra.Command, flags *searchFlags) {
	f := cmd.Flags()
	f.IntVar(&flags.jobs, "search-jobs", search.SpareCores(), "the `number` of searches that the server runs at once")
	f.DurationVar(&flags.timeout, "search-timeout", time.Minute, "the time limit for each search, or 0 for none")
	f.StringVar(&flags.memory, "search-memory", "256MiB", "the memory limit for each search, as a `size`")
}

// A searchPlan is the search flags, checked.
type searchPlan struct {
	queue  search.Queue
	limits search.Limits
}

func (f searchFlags) plan() (searchPlan, error) {
	memory, err := humanize.ParseBytes(f.memory)
	switch {
	case err != nil || memory < 1e6:
		return searchPlan{}, usageErrorf("--search-memory takes a size of at least 1MB, such as 500MB or 2GiB, not %q", f.memory)
	case f.timeout < 0:
		return searchPlan{}, usageErrorf("--search-timeout cannot be negative")
	case f.jobs < 1:
		return searchPlan{}, usageErrorf("--search-jobs must be at least 1")
	}
	return searchPlan{search.NewPool(problems, f.jobs), search.Limits{Time: f.timeout, Memory: int64(min(memory, 1<<62))}}, nil
}

// start runs an archive's searches until stop is called, which waits for them.
func (p searchPlan) start(ctx context.Context, a *archive.Archive, log *slog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { a.RunSearches(ctx, p.queue, p.limits, log) })
	return func() {
		cancel()
		running.Wait()
	}
}
