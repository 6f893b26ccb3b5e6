package natsqueue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// version goes in a header of every message. Raise it when a body changes its
// meaning. Subjects never change, so any version can tell which search a message
// is about, and say that it cannot read it.
const (
	version       = "1"
	versionHeader = "Archive-Version"
)

// maxDeliveries is how many workers a job may take down before it fails.
const maxDeliveries = 5

const (
	jobStream, jobConsumer       = "ARCHIVE_JOBS", "workers"
	resultStream, resultConsumer = "ARCHIVE_RESULTS", "server"

	// A ticket follows each of these.
	jobPrefix    = "archive.jobs."
	resultPrefix = "archive.results."
	cancelPrefix = "archive.cancel."

	progressSubject = "archive.live.progress"
	workerSubject   = "archive.live.worker"

	// JetStream says here that it has given up on a job.
	exhaustedSubject = "$JS.EVENT.ADVISORY.CONSUMER.MAX_DELIVERIES." + jobStream + "." + jobConsumer
)

// A progress message says that a job is running.
type progress struct {
	search.Ticket
	Worker string         `json:"worker"`
	Best   puzzle.Finding `json:"best"`
}

func subjectOf(prefix string, t search.Ticket) string {
	return fmt.Sprintf("%s%d.%d", prefix, t.Search, t.Attempt)
}

func ticketOf(prefix, subject string) (t search.Ticket, err error) {
	if _, err := fmt.Sscanf(strings.TrimPrefix(subject, prefix), "%d.%d", &t.Search, &t.Attempt); err != nil {
		return t, fmt.Errorf("the subject %q names no search", subject)
	}
	return t, nil
}

func encode(subject string, body any) (*nats.Msg, error) {
	data, err := json.Marshal(body)
	return &nats.Msg{Subject: subject, Header: nats.Header{versionHeader: {version}}, Data: data}, err
}

func decode(header nats.Header, data []byte, body any) error {
	if theirs := header.Get(versionHeader); theirs != version {
		return mismatch(theirs)
	}
	return json.Unmarshal(data, body)
}

// A mismatch is the version of something that this program cannot read.
type mismatch string

func (m mismatch) Error() string {
	return fmt.Sprintf("its version is %q, not %q; the server and its workers must run the same release", string(m), version)
}

// store puts a message in a stream. JetStream drops a repeat of a recent one.
func (l *link) store(ctx context.Context, subject string, body any) error {
	msg, err := encode(subject, body)
	if err == nil {
		_, err = l.js.PublishMsg(ctx, msg, jetstream.WithMsgID(subject))
	}
	return err
}

// announce sends a message that may be lost, as another will follow it.
func (l *link) announce(subject string, body any) {
	if msg, err := encode(subject, body); err == nil {
		_ = l.conn.PublishMsg(msg)
	}
}

// declare sets up the streams and their consumers.
func (l *link) declare(ctx context.Context) (jobs jetstream.Stream, results jetstream.Consumer, err error) {
	jobs, _, err = l.declareQueue(ctx, jetstream.StreamConfig{
		Name: jobStream, Subjects: []string{jobPrefix + ">"},
		// A job may wait for longer than JetStream remembers its id.
		MaxMsgsPerSubject: 1, Discard: jetstream.DiscardNew, DiscardNewPerSubject: true,
	}, jetstream.ConsumerConfig{
		Durable: jobConsumer, MaxDeliver: maxDeliveries, Metadata: map[string]string{versionHeader: version},
	})
	if err != nil {
		return nil, nil, err
	}
	// The advisory is kept with the results, for a server that is down just then.
	_, results, err = l.declareQueue(ctx,
		jetstream.StreamConfig{Name: resultStream, Subjects: []string{resultPrefix + ">", exhaustedSubject}},
		jetstream.ConsumerConfig{Durable: resultConsumer})
	return jobs, results, err
}

// declareQueue leaves a stream that exists as it is: its operator may have given
// it replicas.
func (l *link) declareQueue(ctx context.Context, s jetstream.StreamConfig, c jetstream.ConsumerConfig) (jetstream.Stream, jetstream.Consumer, error) {
	stream, err := l.js.Stream(ctx, s.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		s.Retention = jetstream.WorkQueuePolicy
		stream, err = l.js.CreateStream(ctx, s)
	}
	if err != nil {
		return nil, nil, explain(err)
	}
	c.AckWait, c.MaxAckPending = pulsesToRedeliver*l.pulse, -1
	consumer, err := stream.CreateOrUpdateConsumer(ctx, c)
	return stream, consumer, err
}

// isHeld reports whether a job was refused because the stream has it already.
// JetStream tells this from other failures to store only by its words.
func isHeld(err error) bool {
	e, ok := errors.AsType[*jetstream.APIError](err)
	return ok && strings.Contains(e.Description, "maximum messages per subject")
}

// explain says what to do about an error of JetStream's API.
func explain(err error) error {
	switch {
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		return errors.New("the NATS broker has no JetStream: start it with nats-server -js")
	case errors.Is(err, jetstream.ErrStreamNotFound), errors.Is(err, jetstream.ErrConsumerNotFound):
		return errors.New("the broker has no queue of searches yet: archive serve --nats makes it")
	}
	return err
}
