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

	"github.com/contestarchive/contest-archive/internal/queue"
)

// A Queue is the [queue.Queue] that hands jobs to workers.
type Queue[J queue.Job, R any] struct {
	*client
	kind queue.Kind[J, R]

	mu      sync.Mutex
	jobs    jetstream.Stream // nil while there is trouble
	trouble error
	workers map[string]workerReport
}

type workerReport struct {
	queue.Worker
	at time.Time
}

// Dial returns a queue, even if the broker is down. Its Run closes it.
func Dial[J queue.Job, R any](config Config, kind queue.Kind[J, R], log *slog.Logger) (*Queue[J, R], error) {
	c, err := dial(config, kind.Prefix, "archive serve", log)
	if err != nil {
		return nil, err
	}
	return &Queue[J, R]{client: c, kind: kind, trouble: errUnreachable, workers: map[string]workerReport{}}, nil
}

// Run implements [queue.Queue].
func (q *Queue[J, R]) Run(ctx context.Context, inbox queue.Inbox[R]) {
	defer q.conn.Close()
	var listening sync.WaitGroup
	defer listening.Wait()
	listening.Go(func() { q.listen(ctx, inbox) })

	q.retry(ctx, func(ready func()) error {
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

// listen receives the workers' heartbeats and progress, until ctx ends.
func (q *Queue[J, R]) listen(ctx context.Context, inbox queue.Inbox[R]) {
	messages := make(chan *nats.Msg, 4096)
	for _, subject := range []string{q.workerSubject, q.progressSubject} {
		if _, err := q.conn.ChanSubscribe(subject, messages); err != nil {
			q.log.ErrorContext(ctx, "workers cannot be heard", "error", err)
		}
	}
	for {
		select {
		case msg := <-messages:
			var p progress[R]
			var w queue.Worker
			if msg.Subject == q.progressSubject && decode(msg.Header, msg.Data, &p) == nil {
				inbox.Progress(ctx, p.Ticket, p.Worker, p.Best)
			} else if msg.Subject == q.workerSubject && decode(msg.Header, msg.Data, &w) == nil {
				q.recordWorker(w)
			}
		case <-ctx.Done():
			return
		}
	}
}

func (q *Queue[J, R]) recordWorker(w queue.Worker) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.workers[w.Name] = workerReport{w, time.Now()}
}

func (q *Queue[J, R]) setState(jobs jetstream.Stream, trouble error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs, q.trouble = jobs, trouble
}

// stream returns the stream of jobs, or why it cannot be used.
func (q *Queue[J, R]) stream() (jetstream.Stream, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.conn.IsConnected() {
		return nil, errUnreachable
	}
	return q.jobs, q.trouble
}

// Offer implements [queue.Queue]. It sends all the jobs before it waits for any
// answer, so the distance to the broker does not bound the rate.
func (q *Queue[J, R]) Offer(ctx context.Context, jobs ...J) error {
	_, err := q.stream()
	sent := make([]jetstream.PubAckFuture, len(jobs))
	for i := 0; err == nil && i < len(jobs); i++ {
		sent[i], err = q.send(subjectOf(q.jobPrefix, queue.TicketOf(jobs[i])), jobs[i])
	}
	for i := 0; err == nil && i < len(jobs); i++ {
		if err = await(ctx, sent[i]); isDuplicate(err) {
			err = nil
		}
	}
	return err
}

// Withdraw implements [queue.Queue].
func (q *Queue[J, R]) Withdraw(ctx context.Context, t queue.Ticket) error {
	jobs, err := q.stream()
	if err != nil {
		return err
	}
	return errors.Join(
		removeJob(ctx, jobs, subjectOf(q.jobPrefix, t)),
		q.conn.Publish(subjectOf(q.cancelPrefix, t), nil))
}

// Status implements [queue.Queue]. The stream is first in, first out, so it
// holds only enough to keep the workers busy: a job for each to run, and one to
// run next. An urgent job then waits for no more than those.
func (q *Queue[J, R]) Status() queue.Status {
	if _, err := q.stream(); err != nil {
		return queue.Status{Trouble: err.Error()}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	maps.DeleteFunc(q.workers, func(_ string, s workerReport) bool {
		return s.Jobs < 1 || time.Since(s.at) > beatsToAnswer*q.heartbeat
	})
	status := queue.Status{Room: 2}
	for _, name := range slices.Sorted(maps.Keys(q.workers)) {
		status.Workers = append(status.Workers, q.workers[name].Worker)
		status.Room += 2 * q.workers[name].Jobs
	}
	if len(status.Workers) == 0 {
		status.Trouble = "no worker is connected: start one with archive worker"
	}
	return status
}
