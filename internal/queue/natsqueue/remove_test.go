package natsqueue

import (
	"context"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

type searchQueue = Queue[search.Job, puzzle.Finding]

// Workers hold three jobs. The second is removed, the third is finished, and the
// first one's worker dies. The broker must deliver the first again.
func TestRemovingAJobDoesNotStrandAnOlderOne(t *testing.T) {
	t.Parallel()
	inbox := queue.Inbox[puzzle.Finding]{Finish: func(context.Context, queue.Result[puzzle.Finding]) error { return nil }}
	for name, remove := range map[string]func(context.Context, *searchQueue) error{
		"withdrawn": func(ctx context.Context, q *searchQueue) error { return q.Withdraw(ctx, queue.NewTicket(2, 1)) },
		"given up": func(ctx context.Context, q *searchQueue) error {
			return q.giveUp(ctx, inbox, q.jobs, []byte(`{"stream_seq":2}`))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, c := t.Context(), newBroker(t).client()
			jobs, _, err := c.declare(ctx)
			must(t, err)
			q := &searchQueue{client: c, jobs: jobs}
			for id := range int64(3) {
				must(t, q.Offer(ctx, search.Job{Ticket: queue.NewTicket(id+1, 1)}))
			}
			workers, err := jobs.Consumer(ctx, jobConsumer)
			must(t, err)
			batch, err := workers.Fetch(3, jetstream.FetchMaxWait(time.Minute))
			must(t, err)
			first, _, third := <-batch.Messages(), <-batch.Messages(), <-batch.Messages()

			must(t, remove(ctx, q))
			must(t, remove(ctx, q)) // a job that is gone already is no error
			must(t, third.DoubleAck(ctx))

			again, err := workers.Next(jetstream.FetchMaxWait(30 * time.Second))
			if err != nil || again.Subject() != first.Subject() {
				t.Fatalf("the first job was not delivered again: %v", err)
			}
			if n := c.messages(t, searches.jobStream); n != 1 {
				t.Errorf("the stream holds %d jobs", n)
			}
		})
	}
}
