package natsqueue

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestAJobThatTheBrokerNeverDeliversIsSentAgain(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	q, err := Dial(b.config, search.Kind(nil), quiet)
	must(t, err)
	var (
		proved  atomic.Bool
		running sync.WaitGroup
	)
	ctx, stop := context.WithCancel(t.Context())
	defer running.Wait()
	defer stop()
	running.Go(func() {
		q.Run(ctx, queue.Inbox[puzzle.Finding]{
			Progress: func(context.Context, queue.Ticket, string, puzzle.Finding) {},
			Finish: func(_ context.Context, r queue.Result[puzzle.Finding]) error {
				proved.Store(r.Finding.Proved())
				return nil
			},
		})
	})
	job := search.Job{Ticket: queue.Ticket{Search: 1, Attempt: 1}, Problem: "floodit", Board: "2\n12\n23\n"}
	searchtest.Eventually(t, nil, func() error { return q.Offer(ctx, job) })

	// The broker keeps the job, and will not deliver it while the test lasts.
	jobs, err := b.client().js.Consumer(ctx, searches.jobStream, jobConsumer)
	must(t, err)
	msg, err := jobs.Next()
	must(t, err)
	must(t, msg.NakWithDelay(time.Hour))

	b.work("idle", solvers.All())
	searchtest.Eventually(t, true, func() bool {
		_ = q.Offer(ctx, job) // as the server does while it runs nowhere
		return proved.Load()
	})
}
