package natsqueue

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// declare sets up the streams and their consumers.
func (c *client) declare(ctx context.Context) (jobs jetstream.Stream, results jetstream.Consumer, err error) {
	if err := c.checkBroker(); err != nil {
		return nil, nil, err
	}
	jobs, _, err = c.declareQueue(ctx, jetstream.StreamConfig{
		Name: c.jobStream, Subjects: []string{c.jobPrefix + ">"},
		// A job may wait for longer than JetStream remembers its id.
		MaxMsgsPerSubject: 1, Discard: jetstream.DiscardNew, DiscardNewPerSubject: true,
	}, jetstream.ConsumerConfig{
		Durable: jobConsumer, MaxDeliver: maxDeliveries, Metadata: map[string]string{versionHeader: version},
	})
	if err != nil {
		return nil, nil, err
	}
	// The advisory is kept with the results, for a server that is down just then.
	_, results, err = c.declareQueue(ctx,
		jetstream.StreamConfig{Name: c.resultStream, Subjects: []string{c.resultPrefix + ">", c.exhaustedSubject}},
		jetstream.ConsumerConfig{Durable: resultConsumer})
	return jobs, results, err
}

// declareQueue creates a stream and its consumer. In a stream that exists, it
// changes only the number of replicas, and only if one was asked for.
func (c *client) declareQueue(ctx context.Context, s jetstream.StreamConfig, config jetstream.ConsumerConfig) (jetstream.Stream, jetstream.Consumer, error) {
	stream, err := c.js.Stream(ctx, s.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		s.Retention, s.Replicas = jetstream.WorkQueuePolicy, c.replicas
		stream, err = c.js.CreateStream(ctx, s)
	} else if err == nil && c.replicas > 0 && stream.CachedInfo().Config.Replicas != c.replicas {
		s = stream.CachedInfo().Config
		s.Replicas = c.replicas // its consumer follows
		stream, err = c.js.UpdateStream(ctx, s)
	}
	if err != nil {
		return nil, nil, explain(err)
	}
	config.AckWait, config.MaxAckPending = beatsToRedeliver*c.heartbeat, -1
	consumer, err := stream.CreateOrUpdateConsumer(ctx, config)
	return stream, consumer, err
}

// removeJob deletes the job with a subject, if the stream has it.
//
// Never purge the subject instead. If a worker holds the job, a purge moves the
// consumer's acknowledgement floor past older jobs, and the broker (nats-server
// 2.15.3) never delivers those again.
func removeJob(ctx context.Context, jobs jetstream.Stream, subject string) error {
	job, err := jobs.GetLastMsgForSubject(ctx, subject)
	if err == nil {
		if err = jobs.DeleteMsg(ctx, job.Sequence); err != nil {
			// Its worker may have finished it just now.
			_, gone := jobs.GetMsg(ctx, job.Sequence)
			err = errors.Join(err, gone)
		}
	}
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil
	}
	return err
}

// isDuplicate reports whether a job was refused because the stream has it already.
// JetStream tells this from other failures to store only by its words.
func isDuplicate(err error) bool {
	e, ok := errors.AsType[*jetstream.APIError](err)
	return ok && strings.Contains(e.Description, "maximum messages per subject")
}

// Errors of JetStream that its client has no names for.
var (
	errNotACluster = &jetstream.APIError{ErrorCode: 10074}
	errTooFewNodes = &jetstream.APIError{ErrorCode: 10005}
)

// explain says what to do about an error of JetStream's API.
func explain(err error) error {
	switch {
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		return errors.New("the NATS broker has no JetStream: start it with nats-server -js")
	case errors.Is(err, errNotACluster):
		return errors.New("the NATS broker is not a cluster, so it cannot keep replicas: leave out --nats-replicas")
	case errors.Is(err, errTooFewNodes):
		return fmt.Errorf("the NATS cluster cannot place the queue: start more nodes, or lower --nats-replicas (%w)", err)
	case errors.Is(err, jetstream.ErrStreamNotFound), errors.Is(err, jetstream.ErrConsumerNotFound):
		return errors.New("the broker has no queue yet: archive serve --nats makes it")
	}
	return err
}
