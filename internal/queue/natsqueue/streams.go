package natsqueue

import (
	"context"
	"errors"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// declare sets up the streams and their consumers.
func (c *client) declare(ctx context.Context) (jobs jetstream.Stream, results jetstream.Consumer, err error) {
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

// declareQueue leaves a stream that exists as it is: its operator may have given
// it replicas.
func (c *client) declareQueue(ctx context.Context, s jetstream.StreamConfig, config jetstream.ConsumerConfig) (jetstream.Stream, jetstream.Consumer, error) {
	stream, err := c.js.Stream(ctx, s.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		s.Retention = jetstream.WorkQueuePolicy
		stream, err = c.js.CreateStream(ctx, s)
	}
	if err != nil {
		return nil, nil, explain(err)
	}
	config.AckWait, config.MaxAckPending = beatsToRedeliver*c.heartbeat, -1
	consumer, err := stream.CreateOrUpdateConsumer(ctx, config)
	return stream, consumer, err
}

// isDuplicate reports whether a job was refused because the stream has it already.
// JetStream tells this from other failures to store only by its words.
func isDuplicate(err error) bool {
	e, ok := errors.AsType[*jetstream.APIError](err)
	return ok && strings.Contains(e.Description, "maximum messages per subject")
}

// explain says what to do about an error of JetStream's API.
func explain(err error) error {
	switch {
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		return errors.New("the NATS broker has no JetStream: start it with nats-server -js")
	case errors.Is(err, jetstream.ErrStreamNotFound), errors.Is(err, jetstream.ErrConsumerNotFound):
		return errors.New("the broker has no queue yet: archive serve --nats makes it")
	}
	return err
}
