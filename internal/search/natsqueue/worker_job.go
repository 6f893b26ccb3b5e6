package natsqueue

import (
	"context"
	"errors"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// handle runs a job, and acknowledges it only once the broker has its result. If
// an answer to the broker is lost, the job comes again, which is harmless.
func (w *worker) handle(ctx context.Context, msg jetstream.Msg) {
	t, err := ticketOf(jobPrefix, msg.Subject())
	if err != nil {
		_ = w.drop(ctx, err)
		_ = msg.Term()
		return
	}
	wanted, ok := w.running.Add(ctx, t)
	if !ok {
		return // it came again while it runs here, and that run will answer
	}
	var signalling sync.WaitGroup
	best := new(latest)
	signalling.Go(func() {
		for w.pause(wanted) {
			_ = msg.InProgress()
			w.announce(progressSubject, progress{t, w.Name, best.get()})
		}
	})

	result, err := w.search(wanted, t, msg, best.set)
	if err == nil {
		err = w.deliver(wanted, result)
	}
	w.running.Stop(t)
	signalling.Wait()
	if err != nil && ctx.Err() != nil {
		_ = msg.Nak() // for another worker
	} else {
		_ = msg.Ack() // done, or withdrawn
	}
}

func (w *worker) search(ctx context.Context, t search.Ticket, msg jetstream.Msg, progress func(puzzle.Finding)) (search.Result, error) {
	var job search.Job
	if err := decode(msg.Headers(), msg.Data(), &job); err != nil {
		// If the server has been upgraded, this ends ctx: the fault is not the job's.
		_, _ = w.attach(ctx)
		return search.Result{Ticket: t, Failure: "worker " + w.Name + " cannot read the job: " + err.Error()}, ctx.Err()
	}
	job.Ticket = t
	return search.Run(ctx, w.Problems, job, progress)
}

// deliver tries until the broker has the result, or ctx ends.
func (w *worker) deliver(ctx context.Context, r search.Result) error {
	for {
		sent, err := w.send(subjectOf(resultPrefix, r.Ticket), r)
		if err == nil {
			_, err = await(ctx, sent)
		}
		if errors.Is(err, nats.ErrMaxPayload) {
			r = search.Result{Ticket: r.Ticket, Failure: "the result is larger than the broker's max_payload"}
		}
		if err == nil || !w.pause(ctx) {
			return err
		}
	}
}

// latest passes a search's best finding to the goroutine that reports it.
type latest struct {
	mu      sync.Mutex
	finding puzzle.Finding
}

func (l *latest) set(f puzzle.Finding) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.finding = f
}

func (l *latest) get() puzzle.Finding {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.finding
}
