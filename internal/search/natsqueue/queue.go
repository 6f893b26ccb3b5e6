package natsqueue

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/search"
)

// A Queue is the [search.Queue] that hands jobs to workers.
type Queue struct {
	*link

	mu      sync.Mutex
	jobs    jetstream.Stream // nil while there is trouble
	trouble error
	workers map[string]sighting
	lull    lull
}

type sighting struct {
	search.Worker
	at time.Time
}

// Dial returns a queue, even if the broker is down. Its Run closes it.
func Dial(config Config, log *slog.Logger) (*Queue, error) {
	l, err := dial(config, "archive serve", log)
	if err != nil {
		return nil, err
	}
	return &Queue{link: l, trouble: errUnreachable, workers: map[string]sighting{}}, nil
}

// Run implements [search.Queue].
func (q *Queue) Run(ctx context.Context, inbox search.Inbox) {
	defer q.conn.Close()
	var listening sync.WaitGroup
	defer listening.Wait()
	listening.Go(func() { q.listen(ctx, inbox) })

	q.keepTrying(ctx, func(ready func()) error {
		jobs, results, err := q.declare(ctx)
		if err == nil {
			err = q.collect(ctx, inbox, jobs, results, func() {
				q.setState(jobs, nil)
				ready()
			})
		}
		q.setState(nil, err)
		return err
	})
}

// listen takes what workers say of themselves and of their jobs, until ctx ends.
func (q *Queue) listen(ctx context.Context, inbox search.Inbox) {
	messages := make(chan *nats.Msg, 4096)
	for _, subject := range []string{workerSubject, progressSubject} {
		if _, err := q.conn.ChanSubscribe(subject, messages); err != nil {
			q.log.ErrorContext(ctx, "workers cannot be heard", "error", err)
		}
	}
	for {
		select {
		case msg := <-messages:
			var p progress
			var w search.Worker
			if msg.Subject == progressSubject && decode(msg.Header, msg.Data, &p) == nil {
				inbox.Progress(ctx, p.Ticket, p.Worker, p.Best)
			} else if msg.Subject == workerSubject && decode(msg.Header, msg.Data, &w) == nil {
				q.sight(w)
			}
		case <-ctx.Done():
			return
		}
	}
}

func (q *Queue) sight(w search.Worker) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.workers[w.Name] = sighting{w, time.Now()}
}

func (q *Queue) setState(jobs jetstream.Stream, trouble error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs, q.trouble = jobs, trouble
}

// stream returns the stream of jobs, or why it cannot be used.
func (q *Queue) stream() (jetstream.Stream, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.conn.IsConnected() {
		return nil, errUnreachable
	}
	return q.jobs, q.trouble
}

// Offer implements [search.Queue]. It sends all the jobs before it waits for any
// answer, so the distance to the broker does not bound the rate.
func (q *Queue) Offer(ctx context.Context, jobs ...search.Job) error {
	stream, err := q.stream()
	sent := make([]jetstream.PubAckFuture, len(jobs))
	for i := 0; err == nil && i < len(jobs); i++ {
		sent[i], err = q.send(subjectOf(jobPrefix, jobs[i].Ticket), jobs[i])
	}
	var repeats []search.Job
	for i := 0; err == nil && i < len(jobs); i++ {
		var repeat bool
		if repeat, err = await(ctx, sent[i]); repeat || isHeld(err) {
			repeats, err = append(repeats, jobs[i]), nil
		}
	}
	if err != nil {
		return err
	}
	return q.rescue(ctx, stream, repeats)
}

// Withdraw implements [search.Queue].
func (q *Queue) Withdraw(ctx context.Context, t search.Ticket) error {
	jobs, err := q.stream()
	if err != nil {
		return err
	}
	return errors.Join(
		jobs.Purge(ctx, jetstream.WithPurgeSubject(subjectOf(jobPrefix, t))),
		q.conn.Publish(subjectOf(cancelPrefix, t), nil))
}

// Status implements [search.Queue]. The stream is first in, first out, so it
// holds only enough to keep the workers busy: a job for each to run, and one to
// run next. An urgent search then waits for no more than those.
func (q *Queue) Status() search.Status {
	if _, err := q.stream(); err != nil {
		return search.Status{Trouble: err.Error()}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	maps.DeleteFunc(q.workers, func(_ string, s sighting) bool {
		return s.Jobs < 1 || time.Since(s.at) > pulsesToAnswer*q.pulse
	})
	status := search.Status{Room: 2}
	for _, name := range slices.Sorted(maps.Keys(q.workers)) {
		status.Workers = append(status.Workers, q.workers[name].Worker)
		status.Room += 2 * q.workers[name].Jobs
	}
	if len(status.Workers) == 0 {
		status.Trouble = "no worker is connected: start one with archive worker"
	}
	return status
}
