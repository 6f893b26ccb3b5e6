package natsqueue

import (
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/searchdb"
)

func ticket(a searchdb.Search) queue.Ticket { return queue.NewTicket(a.ID, a.Try) }

// send stores a message as it is, with no id that would mark it as a repeat.
func send(t *testing.T, c *client, subject, version, body string) {
	_, err := c.js.PublishMsg(t.Context(), &nats.Msg{Subject: subject, Header: nats.Header{versionHeader: {version}}, Data: []byte(body)})
	must(t, err)
}

func TestResultsAreCheckedAndStoredOnce(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	c := b.client()
	_, _, err := c.declare(t.Context())
	must(t, err)
	b.serve(s)
	all := s.Upload("floodit", []byte("5  2 12 22  2 13 33  2 14 44  2 15 55  2 16 66"))
	must(t, s.Searches.StartAll(t.Context(), all))
	old := ticket(s.List(all)[4])
	must(t, s.Searches.CancelAll(t.Context(), all))
	must(t, s.Searches.StartAll(t.Context(), all))
	rows := s.List(all)
	result := func(ticket queue.Ticket, version, body string) {
		send(t, c, subjectOf(searches.resultPrefix, ticket), version, body)
		searchtest.Eventually(t, 0, func() uint64 { return c.messages(t, searches.resultStream) })
	}

	result(ticket(rows[0]), version, `{"finding":{"moves":[2],"lower_bound":1,"optimal":true}}`)
	result(ticket(rows[0]), version, `{"finding":{"moves":[3,2],"lower_bound":1}}`)
	result(ticket(rows[0]), version, `{"failure":"late"}`)
	result(ticket(rows[1]), version, `{"finding":{"moves":[2],"lower_bound":1,"optimal":true}}`)
	result(ticket(rows[2]), "2", `{"finding":{"moves":[4],"lower_bound":1,"optimal":true}}`)
	result(ticket(rows[3]), version, `{"finding":`)
	result(old, version, `{"finding":{"moves":[6],"lower_bound":1,"optimal":true}}`)
	result(queue.NewTicket(99, 0), version, `{}`)
	send(t, c, searches.resultPrefix+"nonsense", version, `{}`)
	searchtest.Eventually(t, 0, func() uint64 { return c.messages(t, searches.resultStream) })

	rows = s.Await(all, "done failed failed failed pending")
	if !rows[0].Finding.Proved() || s.Status().Ended != 4 {
		t.Errorf("stored %+v, and %d results in all", rows[0].Finding.BestGame, s.Status().Ended)
	}
	for i, want := range []string{"", "the board is not one colour", `its version is "2", not "1"`, "cannot be read"} {
		if !strings.Contains(rows[i].Error, want) {
			t.Errorf("case %d failed with %q, want %q", i+1, rows[i].Error, want)
		}
	}
}

func TestAJobOfAnotherVersionIsReported(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	c, all := b.client(), s.Ask("a")
	_, _, err := c.declare(t.Context())
	must(t, err)
	send(t, c, subjectOf(searches.jobPrefix, ticket(s.List(all)[0])), "0", `{"problem":"scripted","board":"a"}`)
	b.work("new", s.Puzzles)
	searchtest.Eventually(t, 1, func() uint64 { return c.messages(t, searches.resultStream) })
	b.serve(s)
	if reason := s.Await(all, "failed")[0].Error; !strings.HasPrefix(reason, `worker new cannot read the job: its version is "0"`) {
		t.Errorf("it failed with %q", reason)
	}
}

func TestAWorkerOfAnotherVersionQuits(t *testing.T) {
	t.Parallel()
	b := newBroker(t)
	c := b.client()
	jobs, _, err := c.declare(t.Context())
	must(t, err)
	consumer, err := jobs.Consumer(t.Context(), jobConsumer)
	must(t, err)
	config := consumer.CachedInfo().Config
	config.Metadata[versionHeader] = "2"
	_, err = jobs.UpdateConsumer(t.Context(), config)
	must(t, err)

	err = Work(t.Context(), b.config, searchWorker{"old", 1, search.Kind(puzzle.Problems{})}, quiet)
	if err == nil || !strings.Contains(err.Error(), `its version is "2", not "1"`) {
		t.Errorf("the worker ended with %v", err)
	}
}
