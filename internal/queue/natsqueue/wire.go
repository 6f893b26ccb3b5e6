package natsqueue

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/queue"
)

// version goes in a header of every message. Raise it when a body changes its
// meaning. Subjects never change, so any version can tell which job a message
// is about, and say that it cannot read it.
const (
	version       = "1"
	versionHeader = "Archive-Version"
)

// maxDeliveries is how many times a job is given to a worker before it fails.
const maxDeliveries = 5

const jobConsumer, resultConsumer = "workers", "server"

// names are the streams and subjects of one kind of job.
type names struct {
	jobStream, resultStream               string
	jobPrefix, resultPrefix, cancelPrefix string // a ticket follows each
	progressSubject, workerSubject        string
	exhaustedSubject                      string // where JetStream says that it has given up on a job
}

func namesOf(prefix string) names {
	stream := strings.ToUpper(strings.ReplaceAll(prefix, ".", "_"))
	return names{
		stream + "_JOBS", stream + "_RESULTS",
		prefix + ".jobs.", prefix + ".results.", prefix + ".cancel.",
		prefix + ".live.progress", prefix + ".live.worker",
		"$JS.EVENT.ADVISORY.CONSUMER.MAX_DELIVERIES." + stream + "_JOBS." + jobConsumer,
	}
}

// A progress message says that a job is running.
type progress[R any] struct {
	queue.Ticket
	Worker string `json:"worker"`
	Best   R      `json:"best"`
}

func subjectOf(prefix string, t queue.Ticket) string {
	return fmt.Sprintf("%s%d.%d", prefix, t.ID(), t.Try())
}

func ticketOf(prefix, subject string) (queue.Ticket, error) {
	var id, try int64
	if _, err := fmt.Sscanf(strings.TrimPrefix(subject, prefix), "%d.%d", &id, &try); err != nil {
		return queue.Ticket{}, fmt.Errorf("the subject %q names no job", subject)
	}
	return queue.NewTicket(id, try), nil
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

// send publishes to a stream without waiting. The stream drops a recent duplicate.
func (c *client) send(subject string, body any) (jetstream.PubAckFuture, error) {
	msg, err := encode(subject, body)
	if err != nil {
		return nil, err
	}
	return c.js.PublishMsgAsync(msg, jetstream.WithMsgID(subject))
}

// await waits until a stream has a message.
func await(ctx context.Context, sent jetstream.PubAckFuture) error {
	select {
	case <-sent.Ok():
		return nil
	case err := <-sent.Err():
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// broadcast sends a message that may be lost, as another will follow it.
func (c *client) broadcast(subject string, body any) {
	if msg, err := encode(subject, body); err == nil {
		_ = c.conn.PublishMsg(msg)
	}
}
