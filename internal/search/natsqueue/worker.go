package natsqueue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Worker says what [Work] is to be.
type Worker struct {
	Name     string // no other worker's
	Jobs     int    // how many to run at once
	Problems puzzle.Problems
}

type worker struct {
	*link
	Worker
	running search.Running
	quit    context.CancelCauseFunc
}

// Work runs jobs until ctx ends, and then hands back those that are unfinished.
// It waits for a broker or a server that is down. It fails if the broker refuses
// it, or the server has another version.
func Work(ctx context.Context, config Config, as Worker, log *slog.Logger) error {
	l, err := dial(config, "archive worker "+as.Name, log)
	if err != nil {
		return err
	}
	return (&worker{link: l, Worker: as}).run(ctx)
}

func (w *worker) run(ctx context.Context) error {
	defer w.conn.Close()
	ctx, w.quit = context.WithCancelCause(ctx)
	defer w.quit(nil)
	_, err := w.conn.Subscribe(cancelPrefix+">", func(msg *nats.Msg) {
		if t, err := ticketOf(cancelPrefix, msg.Subject); err == nil {
			w.running.Stop(t)
		}
	})
	if err != nil {
		return err
	}

	var busy sync.WaitGroup
	busy.Go(func() {
		for alive := true; alive; alive = w.pause(ctx) {
			w.announce(workerSubject, search.Worker{Name: w.Name, Jobs: w.Jobs, Running: w.running.Tickets()})
		}
	})
	places := make(chan struct{}, w.Jobs)
	w.keepTrying(ctx, func(ready func()) error {
		jobs, err := w.attach(ctx)
		if err == nil {
			ready()
		}
		for err == nil {
			err = w.takeOne(ctx, jobs, places, &busy)
		}
		return err
	})
	busy.Wait()

	w.announce(workerSubject, search.Worker{Name: w.Name}) // no jobs: it is gone
	_ = w.conn.FlushTimeout(w.pulse)                       // or else the server soon finds out
	if cause, ok := errors.AsType[mismatch](context.Cause(ctx)); ok {
		return fmt.Errorf("this worker cannot serve the queue: %w", cause)
	}
	return nil
}

// attach finds the queue. A worker of another version quits here, where it has
// taken no job that it would spoil.
func (w *worker) attach(ctx context.Context) (jetstream.Consumer, error) {
	jobs, err := w.js.Consumer(ctx, jobStream, jobConsumer)
	if err != nil {
		return nil, explain(err)
	}
	if theirs := jobs.CachedInfo().Config.Metadata[versionHeader]; theirs != version {
		w.quit(mismatch(theirs))
		return nil, mismatch(theirs)
	}
	return jobs, nil
}

// takeOne asks for a job only once there is a place to run it, so that none
// waits here while another worker is idle.
func (w *worker) takeOne(ctx context.Context, jobs jetstream.Consumer, places chan struct{}, busy *sync.WaitGroup) error {
	select {
	case places <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	var taken jetstream.Msg
	err := w.fetch(ctx, jobs, 1, func(msg jetstream.Msg) { taken = msg })
	busy.Go(func() {
		if taken != nil {
			w.handle(ctx, taken)
		}
		<-places
	})
	return err
}
