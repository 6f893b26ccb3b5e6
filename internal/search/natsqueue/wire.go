package natsqueue

import (
	"context"
	"encoding/json"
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

// send starts a message on its way to a stream, which drops a repeat of a recent
// one.
func (l *link) send(subject string, body any) (jetstream.PubAckFuture, error) {
	msg, err := encode(subject, body)
	if err != nil {
		return nil, err
	}
	return l.js.PublishMsgAsync(msg, jetstream.WithMsgID(subject))
}

// await waits until a stream has a message, and reports whether it had it before.
func await(ctx context.Context, sent jetstream.PubAckFuture) (repeat bool, err error) {
	select {
	case ack := <-sent.Ok():
		return ack.Duplicate, nil
	case err := <-sent.Err():
		return false, err
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// announce sends a message that may be lost, as another will follow it.
func (l *link) announce(subject string, body any) {
	if msg, err := encode(subject, body); err == nil {
		_ = l.conn.PublishMsg(msg)
	}
}
