package main

import (
	"context"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/queue/natsqueue"
	"github.com/contestarchive/contest-archive/internal/search"
)

// searchFlags say where the server's searches run, and how far each may go.
type searchFlags struct {
	broker natsqueue.Config
	jobs   int
	memory string
	limits search.Limits
}

func addSearchFlags(cmd *cobra.Command, flags *searchFlags) {
	f := cmd.Flags()
	f.IntVar(&flags.jobs, "search-jobs", queue.SpareCores(), "the `number` of searches that the server runs at once, without --nats")
	f.DurationVar(&flags.limits.Time, "search-timeout", time.Minute, "the time limit for each search, or 0 for none")
	f.StringVar(&flags.memory, "search-memory", "64MiB", "the memory limit for each search, as a `size`")
	addNATSFlags(cmd, &flags.broker, "leave searches to workers, through the NATS broker at this `URL`")
	f.IntVar(&flags.broker.Replicas, "nats-replicas", 0, "the `number` of nodes in a NATS cluster that keep the queue; 3 survives the loss of one (default: unchanged, or 1 for a new queue)")
}

// check refuses values that mean nothing, and reads the memory limit.
func (f *searchFlags) check() (err error) {
	f.limits.Memory, err = parseMemory("--search-memory", f.memory)
	switch {
	case err != nil:
		return err
	case f.limits.Time < 0:
		return usageErrorf("--search-timeout cannot be negative")
	case f.jobs < 1:
		return usageErrorf("--search-jobs must be at least 1")
	case f.broker.Replicas < 0 || f.broker.Replicas > natsqueue.MaxReplicas:
		return usageErrorf("--nats-replicas takes a number from 1 to %d", natsqueue.MaxReplicas)
	}
	return checkNATS(f.broker)
}

// start runs an archive's searches until stop is called, which waits for them.
func (f *searchFlags) start(ctx context.Context, a *archive.Archive, log *slog.Logger) (stop func(), err error) {
	q := search.NewPool(problems, f.jobs)
	if f.broker.URL != "" {
		if q, err = natsqueue.Dial(f.broker, search.Kind(problems), log); err != nil {
			return nil, err
		}
	}
	return inBackground(ctx, func(ctx context.Context) { a.Searches.Run(ctx, q, f.limits, log) }), nil
}
