package natsqueue

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/queue"
)

// handle runs a job, and acknowledges it only once the broker has its result. If
// an answer to the broker is lost, the job comes again, which is harmless.
func (w *worker[J, R]) handle(ctx context.Context, msg jetstream.Msg) {
	t, err := ticketOf(w.jobPrefix, msg.Subject())
	if err != nil {
		_ = w.drop(ctx, err)
		_ = msg.Term()
		return
	}
	jobCtx, ok := w.running.Add(ctx, t)
	if !ok {
		return // it came again while it runs here, and that run will answer
	}
	var reporting sync.WaitGroup
	var sofar atomic.Pointer[R]
	sofar.Store(new(R))
	reporting.Go(func() {
		for w.pause(jobCtx) {
			_ = msg.InProgress()
			w.broadcast(w.progressSubject, progress[R]{t, w.Name, *sofar.Load()})
		}
	})

	result, err := w.runJob(jobCtx, msg, func(found R) { sofar.Store(&found) })
	if err == nil {
		result.Ticket = t
		err = w.deliver(jobCtx, result)
	}
	w.running.Stop(t)
	reporting.Wait()
	if err != nil && ctx.Err() != nil {
		_ = msg.Nak() // for another worker
	} else {
		_ = msg.Ack() // done, or withdrawn
	}
}

func (w *worker[J, R]) runJob(ctx context.Context, msg jetstream.Msg, progress func(R)) (queue.Result[R], error) {
	var job J
	if err := decode(msg.Headers(), msg.Data(), &job); err != nil {
		// If the server has been upgraded, this ends ctx: the fault is not the job's.
		_, _ = w.attach(ctx)
		return queue.Result[R]{Failure: "worker " + w.Name + " cannot read the job: " + err.Error()}, ctx.Err()
	}
	return w.Kind.Run(ctx, job, progress)
}

// deliver tries until the broker has the result, or ctx ends.
func (w *worker[J, R]) deliver(ctx context.Context, r queue.Result[R]) error {
	for {
		sent, err := w.send(subjectOf(w.resultPrefix, r.Ticket), r)
		if err == nil {
			err = await(ctx, sent)
		}
		if errors.Is(err, nats.ErrMaxPayload) {
			r = queue.Result[R]{Ticket: r.Ticket, Failure: "the result is larger than the broker's max_payload"}
		}
		if err == nil || !w.pause(ctx) {
			return err
		}
	}
}
