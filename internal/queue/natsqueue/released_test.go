package natsqueue

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/searchdb"
)

// These tests play a released worker and a released server. They spell out every
// name and body, so that no change to the package can change them too.

func subscribe(t *testing.T, c *client, subject string) *nats.Subscription {
	sub, err := c.conn.SubscribeSync(subject)
	must(t, err)
	must(t, c.conn.Flush())
	return sub
}

// awaitBody skips messages until one has this body, and checks its version.
func awaitBody(t *testing.T, sub *nats.Subscription, body string) *nats.Msg {
	t.Helper()
	var last string
	for end := time.Now().Add(time.Minute); time.Now().Before(end); {
		msg, err := sub.NextMsg(time.Until(end))
		if err != nil {
			break
		}
		if last = string(msg.Data); last == body && (body == "" || msg.Header.Get("Archive-Version") == "1") {
			return msg
		}
	}
	t.Fatalf("on %s the last message was %s, want %s", sub.Subject, last, body)
	return nil
}

func released(subject, body string) *nats.Msg {
	return &nats.Msg{Subject: subject, Header: nats.Header{"Archive-Version": {"1"}}, Data: []byte(body)}
}

func TestTheServerServesAReleasedWorker(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	c, all := b.client(), s.Ask("a", "b")
	cancels := subscribe(t, c, "archive.cancel.>")
	try := fmt.Sprint(s.List(all)[0].Try)
	withTry := strings.NewReplacer("TRY", try).Replace
	s.Limits = search.Limits{Time: time.Second, Memory: 4096}
	b.serve(s)

	var jobs jetstream.Consumer
	searchtest.Eventually(t, nil, func() (err error) {
		jobs, err = c.js.Consumer(t.Context(), "ARCHIVE_JOBS", "workers")
		return err
	})
	if config := jobs.CachedInfo().Config; config.Metadata["Archive-Version"] != "1" || config.MaxDeliver != 5 {
		t.Errorf("the workers' consumer is %+v", config)
	}
	job, err := jobs.Next(jetstream.FetchMaxWait(time.Minute))
	must(t, err)
	want := withTry(`archive.jobs.1.TRY 1 archive.jobs.1.TRY {"search":1,"attempt":TRY,"problem":"scripted","board":"a\n","limits":{"time_ns":1000000000,"memory":4096}}`)
	if got := fmt.Sprintf("%s %s %s %s", job.Subject(), job.Headers().Get("Archive-Version"), job.Headers().Get("Nats-Msg-Id"), job.Data()); got != want {
		t.Errorf("the job is\n%s, want\n%s", got, want)
	}

	searchtest.Eventually(t, true, func() bool {
		must(t, c.conn.PublishMsg(released("archive.live.worker", withTry(`{"name":"old","jobs":1,"running":[{"search":1,"attempt":TRY}]}`))))
		must(t, c.conn.PublishMsg(released("archive.live.progress", withTry(`{"search":1,"attempt":TRY,"worker":"old","best":{"moves":[1,1],"lower_bound":1,"optimal":false}}`))))
		first := s.List(all)[0]
		return first.State == searchdb.Running && first.Finding.BestGame != nil && len(first.Finding.Moves) == 2 && s.Status().Running == 1
	})
	_, err = c.js.PublishMsg(t.Context(), released("archive.results.1."+try, withTry(`{"search":1,"attempt":TRY,"finding":{"moves":[1],"lower_bound":1,"optimal":true}}`)))
	must(t, err)
	if !s.Await(all, "done pending")[0].Finding.Proved() {
		t.Error("the result lost its proof")
	}
	must(t, s.Searches.CancelAll(t.Context(), all))
	for awaitBody(t, cancels, "").Subject != "archive.cancel.2."+try {
		continue // the finished search may be withdrawn too
	}

	results, err := c.js.Stream(t.Context(), "ARCHIVE_RESULTS")
	must(t, err)
	_, err = results.Consumer(t.Context(), "server")
	must(t, err)
	if got := strings.Join(results.CachedInfo().Config.Subjects, " "); got != "archive.results.> $JS.EVENT.ADVISORY.CONSUMER.MAX_DELIVERIES.ARCHIVE_JOBS.workers" {
		t.Errorf("the stream of results takes %s", got)
	}
}

func TestAWorkerServesAReleasedServer(t *testing.T) {
	t.Parallel()
	b, script := newBroker(t), searchtest.NewProblem()
	c := b.client()
	_, _, err := c.declare(t.Context())
	must(t, err)
	workers, progress, results := subscribe(t, c, "archive.live.worker"), subscribe(t, c, "archive.live.progress"), subscribe(t, c, "archive.results.>")
	offer := func(subject, body string) {
		_, err := c.js.PublishMsg(t.Context(), released(subject, body))
		must(t, err)
	}
	b.work("new", puzzle.Problems{script})

	offer("archive.jobs.1.7", `{"search":1,"attempt":7,"problem":"scripted","board":"wait\n","limits":{"time_ns":0,"memory":0}}`)
	awaitBody(t, workers, `{"name":"new","jobs":1,"running":[{"search":1,"attempt":7}]}`)
	awaitBody(t, progress, `{"search":1,"attempt":7,"worker":"new","best":{"moves":[1,1],"lower_bound":1,"optimal":false}}`)
	must(t, c.conn.Publish("archive.cancel.1.7", nil))
	awaitBody(t, workers, `{"name":"new","jobs":1,"running":[]}`)

	offer("archive.jobs.2.7", `{"search":2,"attempt":7,"problem":"scripted","board":"wait\n","game":"AQE=","limits":{"time_ns":1000000,"memory":4096}}`)
	if got := awaitBody(t, results, `{"search":2,"attempt":7,"finding":{"moves":[1,1],"lower_bound":1,"optimal":false}}`).Subject; got != "archive.results.2.7" {
		t.Errorf("the result came on %s", got)
	}
	offer("archive.jobs.3.7", `{"search":3,"attempt":7,"problem":"scripted","board":"panic\n","limits":{"time_ns":0,"memory":0}}`)
	awaitBody(t, results, `{"search":3,"attempt":7,"finding":{},"failure":"the search crashed: as scripted"}`)
}
