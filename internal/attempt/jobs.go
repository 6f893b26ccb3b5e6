package attempt

import (
	"context"
	"errors"
	"log/slog"
	"maps"

	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// jobs are the pending rows of one kind of job. Job and Store know nothing of
// another kind's ticket, just as they know nothing of a try that is over.
type jobs interface {
	queue.Rows[judge.Job, judge.Outcome]
	// running returns the jobs that have started and not ended.
	running(ctx context.Context) ([]queue.Ticket, error)
	// interrupt gives each of those a new try, which does not count as a failure.
	interrupt(ctx context.Context) error
	// markStopped notes that they were stopped on purpose.
	markStopped(ctx context.Context) error
}

// run works through some jobs until ctx ends. A job that was running when the server
// died may be what killed it, so that counts as one of its tries.
func run(ctx context.Context, d *dispatcher, pending jobs, q Queue, log *slog.Logger) {
	if q.Status().Local {
		started, err := pending.running(ctx)
		for i := 0; err == nil && i < len(started); i++ {
			_, err = pending.Store(ctx, queue.Result[judge.Outcome]{Ticket: started[i], Failure: killedFailure})
		}
		if err != nil && ctx.Err() == nil {
			log.WarnContext(ctx, "the jobs that were running cannot be counted as failed", "error", err)
		}
	}
	d.Run(ctx, pending, q, log)
	_ = pending.markStopped(context.WithoutCancel(ctx)) // at worst they lose a try
}

// background is every kind of job but verdicts. They share one queue, and none of them
// starts while a verdict waits.
type background struct {
	as    *Attempts
	kinds []jobs // the most urgent first
}

func (as *Attempts) background(j *Judging) background {
	return background{as, []jobs{
		as.rows(attemptdb.ExplanationStep, j),
		huntRows{as.Hunts.stored, j},
		as.rows(attemptdb.SuggestionStep, j),
	}}
}

func (b background) Next(ctx context.Context, except []int64, limit int) (next []judge.Job, err error) {
	if waiting, err := b.as.Waiting(ctx); waiting || err != nil {
		return nil, err
	}
	for i := 0; err == nil && i < len(b.kinds) && len(next) < limit; i++ {
		var more []judge.Job
		more, err = b.kinds[i].Next(ctx, except, limit-len(next))
		next = append(next, more...)
	}
	return next, err
}

func (b background) Job(ctx context.Context, t queue.Ticket) (job judge.Job, err error) {
	for _, kind := range b.kinds {
		if job, err = kind.Job(ctx, t); !errors.Is(err, errs.ErrNotFound) {
			break
		}
	}
	return job, err
}

func (b background) Store(ctx context.Context, r queue.Result[judge.Outcome]) (stored bool, err error) {
	for i := 0; err == nil && !stored && i < len(b.kinds); i++ {
		stored, err = b.kinds[i].Store(ctx, r)
	}
	return stored, err
}

func (b background) Tries(ctx context.Context, ids []int64) (map[int64]int64, error) {
	all := map[int64]int64{}
	return all, b.each(func(kind jobs) error {
		tries, err := kind.Tries(ctx, ids)
		maps.Copy(all, tries)
		return err
	})
}

func (b background) running(ctx context.Context) (all []queue.Ticket, err error) {
	err = b.each(func(kind jobs) error {
		started, err := kind.running(ctx)
		all = append(all, started...)
		return err
	})
	return all, err
}

func (b background) interrupt(ctx context.Context) error {
	return b.each(func(kind jobs) error { return kind.interrupt(ctx) })
}

func (b background) markStopped(ctx context.Context) error {
	return b.each(func(kind jobs) error { return kind.markStopped(ctx) })
}

func (b background) each(do func(jobs) error) (err error) {
	for _, kind := range b.kinds {
		err = errors.Join(err, do(kind))
	}
	return err
}
