package natsqueue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/queue"
)

// resultsAtOnce is how many results may share a commit.
const resultsAtOnce = 128

var errReconnected = errors.New("the connection to NATS was lost for a moment")

// collect brings results to the inbox until something fails. It first brings those
// that were already waiting, and then calls caughtUp. No job may be offered before
// that, or a finished one would run again.
func (q *Queue[J, R]) collect(ctx context.Context, inbox queue.Inbox[R], jobs jetstream.Stream, results jetstream.Consumer, caughtUp func()) error {
	var taking errgroup.Group
	taking.SetLimit(resultsAtOnce)
	defer taking.Wait() //nolint:errcheck // none of them fails
	take := func(msg jetstream.Msg) {
		taking.Go(func() error {
			// If either answer is lost, the message comes again, which is harmless.
			if q.take(ctx, inbox, jobs, msg) == nil {
				_ = msg.Ack()
			} else {
				_ = msg.NakWithDelay(beatsToAsk * q.heartbeat)
			}
			return nil
		})
	}

	reconnects := q.conn.Stats().Reconnects
	if waiting := int(results.CachedInfo().NumPending); waiting > 0 {
		if err := q.fetch(ctx, results, waiting, take); err != nil {
			return err
		}
		_ = taking.Wait()
	}
	caughtUp()
	// A broker that comes back may have lost its streams.
	for q.conn.IsConnected() && q.conn.Stats().Reconnects == reconnects {
		if err := q.fetch(ctx, results, resultsAtOnce, take); err != nil {
			return err
		}
	}
	return errReconnected
}

// take deals with one message. An error means that it must come again.
func (q *Queue[J, R]) take(ctx context.Context, inbox queue.Inbox[R], jobs jetstream.Stream, msg jetstream.Msg) error {
	if msg.Subject() == q.exhaustedSubject {
		return q.giveUp(ctx, inbox, jobs, msg.Data())
	}
	t, err := ticketOf(q.resultPrefix, msg.Subject())
	if err != nil {
		return q.drop(ctx, err)
	}
	var r queue.Result[R]
	if err := decode(msg.Headers(), msg.Data(), &r); err != nil {
		r = queue.Result[R]{Failure: "the worker's result cannot be read: " + err.Error()}
	}
	r.Ticket = t
	return inbox.Finish(ctx, r)
}

// giveUp fails the job that an advisory names. JetStream leaves such a job in
// its stream, and never delivers it again.
func (q *Queue[J, R]) giveUp(ctx context.Context, inbox queue.Inbox[R], jobs jetstream.Stream, data []byte) error {
	var advisory struct {
		Sequence uint64 `json:"stream_seq"`
	}
	if err := json.Unmarshal(data, &advisory); err != nil {
		return q.drop(ctx, err)
	}
	job, err := jobs.GetMsg(ctx, advisory.Sequence)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil // withdrawn since
	}
	if err != nil {
		return err
	}
	t, err := ticketOf(q.jobPrefix, job.Subject)
	if err != nil {
		return q.drop(ctx, err)
	}
	failure := fmt.Sprintf("%d times a worker took this %s and then stopped without a result; it may need more memory than they have", maxDeliveries, q.kind.Name)
	if err := inbox.Finish(ctx, queue.Result[R]{Ticket: t, Failure: failure}); err != nil {
		return err
	}
	return removeJob(ctx, jobs, job.Subject)
}

// drop logs a message that no second try could make sense of.
func (c *client) drop(ctx context.Context, cause error) error {
	c.log.WarnContext(ctx, "dropping a message that cannot be read", "error", cause)
	return nil
}
