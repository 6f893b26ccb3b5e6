package attempt

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// A Queue takes jobs to where they run.
type Queue = queue.Queue[judge.Job, judge.Outcome]

// Judging says where attempts are judged.
type Judging struct {
	// Explanations takes all the jobs that are less urgent than a verdict.
	Verdicts, Explanations Queue
	Languages              []program.Language
	// RetryAfter is the pause after a first failure of ours. Later ones are longer.
	RetryAfter time.Duration
	Log        *slog.Logger
}

// Start takes attempts and judges them until stop is called, which waits for the
// jobs to end and leaves the unfinished ones pending.
func (as *Attempts) Start(ctx context.Context, j Judging) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	as.judging.Store(&j)
	var running sync.WaitGroup
	running.Go(func() { run(ctx, as.verdicts, as.rows(attemptdb.VerdictStep, &j), j.Verdicts, j.Log) })
	running.Go(func() { run(ctx, as.explanations, as.background(&j), j.Explanations, j.Log) })
	return func() {
		as.judging.Store(nil)
		cancel()
		running.Wait()
	}
}

// giveWay stops the background jobs that are running, if a verdict has to wait. They start
// again once none does.
func (as *Attempts) giveWay(ctx context.Context, j *Judging) {
	waiting, err := as.Waiting(ctx)
	if waiting {
		err = as.background(j).interrupt(ctx)
	}
	if as.explanations.Wake(); err != nil && ctx.Err() == nil {
		j.Log.WarnContext(ctx, "other jobs cannot give way to a verdict", "error", err)
	}
}

// On reports whether the server runs programs.
func (as *Attempts) On() bool { return as.judging.Load() != nil }

// Waiting reports whether a new attempt waits for a free slot to get its verdict.
// Less urgent work should not start then.
func (as *Attempts) Waiting(ctx context.Context) (waiting bool, err error) {
	slots := 0
	for _, worker := range as.verdicts.Status().Workers {
		slots += worker.Jobs
	}
	if slots == 0 {
		return false, nil // holding other work back would not help
	}
	count, err := as.stored.CountNew(ctx)
	return count > slots, err
}

func (as *Attempts) dispatcherOf(s attemptdb.Step) *dispatcher {
	if s == attemptdb.VerdictStep {
		return as.verdicts
	}
	return as.explanations
}

func (as *Attempts) stateOf(a attemptdb.Attempt) (attemptdb.State, attemptdb.Progress) {
	if a.Job.Step == "" {
		return attemptdb.Done, attemptdb.Progress{}
	}
	sofar, running := as.dispatcherOf(a.Job.Step).Progress(queue.NewTicket(a.ID, a.Job.Try))
	if running || a.Job.Step != attemptdb.VerdictStep {
		return attemptdb.Running, sofar.Progress
	}
	return attemptdb.Pending, attemptdb.Progress{}
}

func (as *Attempts) waitingReason(s attemptdb.Step) string {
	if s == "" {
		return ""
	}
	if !as.On() {
		return "the server runs no programs until it is started with --run-programs"
	}
	status := as.dispatcherOf(s).Status()
	if status.Room > 0 && len(status.Workers) == 0 {
		return "no worker is connected: start one with archive worker --run-programs"
	}
	return status.Trouble
}
