package natsqueue

import (
	"context"
	"strings"
	"sync"
	"testing"

	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
)

type wordJob struct {
	queue.Ticket
	Word string
}

func TestTwoKindsOfJobShareABroker(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	kind := queue.Kind[wordJob, string]{Name: "word", Prefix: "archive.words", Work: func(_ context.Context, job wordJob, _ func(string)) (string, error) {
		return strings.ToUpper(job.Word), nil
	}}
	words, err := Dial(b.config, kind, quiet)
	must(t, err)
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	results := make(chan queue.Result[string], maxDeliveries)
	running.Go(func() {
		words.Run(t.Context(), queue.Inbox[string]{
			Progress: func(context.Context, queue.Ticket, string, string) {},
			Finish:   func(_ context.Context, r queue.Result[string]) error { results <- r; return nil },
		})
	})

	// The word has the same ticket as the search, and a worker for searches leaves it alone.
	all := s.Ask("a")
	job := wordJob{ticket(s.List(all)[0]), "hello"}
	searchtest.Eventually(t, nil, func() error { return words.Offer(t.Context(), job) })
	b.serve(s)
	b.work("searches only", s.Puzzles)
	s.Await(all, "done")
	if status := words.Status(); len(status.Workers) > 0 || len(results) > 0 {
		t.Errorf("with no worker for words there are %d results, and the status is %+v", len(results), status)
	}

	running.Go(func() {
		if err := Work(t.Context(), b.config, Worker[wordJob, string]{"words only", 1, kind}, quiet); err != nil {
			t.Error(err)
		}
	})
	if got := <-results; got != (queue.Result[string]{Ticket: job.Ticket, Finding: "HELLO"}) {
		t.Errorf("the result is %+v", got)
	}
}
