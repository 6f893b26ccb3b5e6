package natsqueue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/queue"
)

// A Worker runs one kind of job.
type Worker[J queue.Job, R any] struct {
	Name string // unique among workers
	Jobs int    // how many to run at once
	Kind queue.Kind[J, R]
}

type worker[J queue.Job, R any] struct {
	*client
	Worker[J, R]
	running queue.Running
	quit    context.CancelCauseFunc
}

// Work runs jobs until ctx ends, and then hands back those that are unfinished.
// It waits for a broker or a server that is down. It fails if the broker refuses
// it or is too old, or the server has another version.
func Work[J queue.Job, R any](ctx context.Context, config Config, as Worker[J, R], log *slog.Logger) error {
	c, err := dial(config, as.Kind.Prefix, "archive worker "+as.Name, log)
	if err != nil {
		return err
	}
	return (&worker[J, R]{client: c, Worker: as}).run(ctx)
}

func (w *worker[J, R]) run(ctx context.Context) error {
	defer w.conn.Close()
	ctx, w.quit = context.WithCancelCause(ctx)
	defer w.quit(nil)
	_, err := w.conn.Subscribe(w.cancelPrefix+">", func(msg *nats.Msg) {
		if t, err := ticketOf(w.cancelPrefix, msg.Subject); err == nil {
			w.running.Stop(t)
		}
	})
	if err != nil {
		return err
	}

	var busy sync.WaitGroup
	busy.Go(func() {
		for alive := true; alive; alive = w.pause(ctx) {
			w.broadcast(w.workerSubject, queue.Worker{Name: w.Name, Jobs: w.Jobs, Running: w.running.Tickets()})
		}
	})
	slots := make(chan struct{}, w.Jobs)
	w.retry(ctx, func(ready func()) error {
		jobs, err := w.attach(ctx)
		if err == nil {
			ready()
		}
		for err == nil {
			err = w.takeOne(ctx, jobs, slots, &busy)
		}
		return err
	})
	busy.Wait()

	w.broadcast(w.workerSubject, queue.Worker{Name: w.Name}) // no jobs: it is gone
	_ = w.conn.FlushTimeout(w.heartbeat)                     // or else the server soon finds out
	if cause, ok := errors.AsType[mismatch](context.Cause(ctx)); ok {
		return fmt.Errorf("this worker cannot serve the queue: %w", cause)
	}
	return nil
}

// attach finds the queue. A worker of another version quits here, before it
// takes a job that it cannot read.
func (w *worker[J, R]) attach(ctx context.Context) (jetstream.Consumer, error) {
	if err := w.checkBroker(); err != nil {
		return nil, err
	}
	jobs, err := w.js.Consumer(ctx, w.jobStream, jobConsumer)
	if err != nil {
		return nil, explain(err)
	}
	if theirs := jobs.CachedInfo().Config.Metadata[versionHeader]; theirs != version {
		w.quit(mismatch(theirs))
		return nil, mismatch(theirs)
	}
	return jobs, nil
}

// takeOne asks for a job only once there is a slot to run it, so that none
// waits here while another worker is idle.
func (w *worker[J, R]) takeOne(ctx context.Context, jobs jetstream.Consumer, slots chan struct{}, busy *sync.WaitGroup) error {
	select {
	case slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	var taken jetstream.Msg
	err := w.fetch(ctx, jobs, 1, func(msg jetstream.Msg) { taken = msg })
	busy.Go(func() {
		if taken != nil {
			w.handle(ctx, taken)
		}
		<-slots
	})
	return err
}
