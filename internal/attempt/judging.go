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

// A Queue takes one step's jobs to where they run.
type Queue = queue.Queue[judge.Job, judge.Outcome]

// Judging says where attempts are judged.
type Judging struct {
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
	running.Go(func() { rows{as, attemptdb.VerdictStep, j.RetryAfter, j.Log}.run(ctx, j.Verdicts) })
	running.Go(func() { rows{as, attemptdb.ExplanationStep, j.RetryAfter, j.Log}.run(ctx, j.Explanations) })
	return func() {
		as.judging.Store(nil)
		cancel()
		running.Wait()
	}
}

// run works through a step's jobs until ctx ends. A job that was running when the server
// died may be what killed it, so that counts as one of its tries.
func (r rows) run(ctx context.Context, q Queue) {
	if q.Status().Local {
		started, err := r.as.stored.Running(ctx, r.step)
		for i := 0; err == nil && i < len(started); i++ {
			_, err = r.Store(ctx, queue.Result[judge.Outcome]{Ticket: queue.NewTicket(started[i].ID, started[i].Job.Try), Failure: killedFailure})
		}
		if err != nil && ctx.Err() == nil {
			r.log.WarnContext(ctx, "the attempts that were running cannot be counted as failed", "error", err)
		}
	}
	r.as.dispatcherOf(r.step).Run(ctx, r, q, r.log)
	_ = r.as.stored.MarkStopped(context.WithoutCancel(ctx), r.step) // at worst they lose a try
}

// giveWay stops the explanations that are running, if a verdict has to wait. They start
// again once none does.
func (as *Attempts) giveWay(ctx context.Context, log *slog.Logger) {
	waiting, err := as.Waiting(ctx)
	var running []attemptdb.Attempt
	if waiting {
		running, err = as.stored.Running(ctx, attemptdb.ExplanationStep)
	}
	for i := 0; err == nil && i < len(running); i++ {
		_, err = as.stored.Retry(ctx, running[i], running[i].Job.Failures, 0)
	}
	if as.explanations.Wake(); err != nil && ctx.Err() == nil {
		log.WarnContext(ctx, "explanations cannot give way to a verdict", "error", err)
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
	if s == attemptdb.ExplanationStep {
		return as.explanations
	}
	return as.verdicts
}

func (as *Attempts) stateOf(a attemptdb.Attempt) (attemptdb.State, attemptdb.Progress) {
	if a.Job.Step == "" {
		return attemptdb.Done, attemptdb.Progress{}
	}
	sofar, running := as.dispatcherOf(a.Job.Step).Progress(queue.NewTicket(a.ID, a.Job.Try))
	if running || a.Job.Step == attemptdb.ExplanationStep {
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
