package natsqueue

import (
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/searchdb"
)

func TestQueue(t *testing.T) {
	t.Parallel()
	searchtest.Run(t, func(t *testing.T, s *searchtest.Server) func() {
		b := newBroker(t)
		b.work("one", s.Puzzles)
		return func() { b.serve(s) }
	})
}

func TestEveryBoardEndsOnceWhateverRestarts(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	cases := boards(t, s, 200, 9)
	all := s.Upload("floodit", puzzle.Input(cases...))
	awaitDone := func(n int) { searchtest.Eventually(t, true, func() bool { return s.Status().Pending <= len(cases)-n }) }

	// One worker dies with a job in hand, and the other is held to a pace that
	// leaves work to do at each restart.
	b.serve(s)
	doomed := b.work("doomed", s.Puzzles)
	held := s.Ask("wait")
	s.Await(held, "running")
	must(t, s.Searches.StartAll(t.Context(), all))
	doomed.kill()
	s.Script.Release()
	p, _ := s.Puzzles.Find("floodit")
	pace := paced{p, make(chan struct{}, 1000), new(sync.Map), t.Context().Done()}
	b.work("steady", puzzle.Problems{pace, s.Script})

	pace.allow(70)
	awaitDone(50)
	b.stop()
	pace.allow(70)
	b.start()
	awaitDone(100)
	s.Stop()
	left := s.Status().Pending
	if left == 0 {
		t.Fatal("no search is left for the last restart")
	}
	pace.allow(800)
	b.serve(s)
	s.Await(held, "done")
	awaitDone(200)
	searchtest.Eventually(t, left, func() int { return s.Status().Ended })

	for i, got := range s.List(all) {
		local, err := search.Kind(s.Puzzles).Run(t.Context(), search.Job{Problem: "floodit", Board: cases[i].String()}, nil)
		if err != nil || got.State != searchdb.Done || !reflect.DeepEqual(got.Finding, local.Finding) {
			t.Errorf("case %d is %s with %+v; a local run gives %+v, %v", i+1, got.State, got.Finding.BestGame, local.Finding.BestGame, err)
		}
	}
	c := b.client()
	searchtest.Eventually(t, 0, func() uint64 { return c.messages(t, searches.jobStream) + c.messages(t, searches.resultStream) })
}

// paced is a problem that reads a new board only when it is allowed to. A board
// that comes again is free, so repeats neither starve nor let more boards through.
type paced struct {
	puzzle.Problem
	allowed chan struct{}
	seen    *sync.Map
	ended   <-chan struct{}
}

func (p paced) allow(n int) {
	for range n {
		p.allowed <- struct{}{}
	}
}

func (p paced) ReadCase(r *puzzle.Reader) (puzzle.Case, error) {
	c, err := p.Problem.ReadCase(r)
	if err != nil {
		return nil, err
	}
	if _, again := p.seen.LoadOrStore(c.String(), true); !again {
		select {
		case <-p.allowed:
		case <-p.ended:
		}
	}
	return c, nil
}

func TestAJobThatKillsWorkersFails(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	b.config.heartbeat /= 2
	b.serve(s)
	killer := s.Ask("wait")
	for range maxDeliveries {
		w := b.work("doomed", s.Puzzles)
		searchtest.Eventually(t, 1, s.Script.Active)
		w.kill()
	}
	// JetStream gives up while the server is down.
	s.Stop()
	b.work("survivor", s.Puzzles)
	c := b.client()
	searchtest.Eventually(t, 1, func() uint64 { return c.messages(t, searches.resultStream) })
	b.serve(s)
	if reason := s.Await(killer, "failed")[0].Error; !strings.HasPrefix(reason, "5 times a worker took this search and then stopped") {
		t.Errorf("it failed with %q", reason)
	}
	searchtest.Eventually(t, 0, func() uint64 { return c.messages(t, searches.jobStream) })

	s.Script.Release()
	must(t, s.Searches.StartAll(t.Context(), killer))
	s.Await(killer, "done")
}

func TestALongJobIsNotDeliveredAgain(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	b.config.heartbeat = 400 * time.Millisecond // so that a busy machine's stall is no redelivery
	b.serve(s)
	b.work("one", s.Puzzles)
	b.work("two", s.Puzzles)
	long := s.Ask("wait")
	s.Await(long, "running")
	// The job reports once a heartbeat. Wait for twice the time of a redelivery.
	reports, err := b.client().conn.SubscribeSync(searches.progressSubject)
	must(t, err)
	for range 2 * beatsToRedeliver {
		_, err := reports.NextMsg(time.Minute)
		must(t, err)
	}
	s.Script.Release()
	if s.Await(long, "done"); s.Script.Started() != "wait" {
		t.Errorf("the searches that ran: %s", s.Script.Started())
	}
}

func TestAWorkerHandsBackItsJob(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	b.serve(s)
	leaving := b.work("leaving", s.Puzzles)
	all := s.Ask("wait")
	s.Await(all, "running")
	leaving.stop()
	s.Await(all, "pending")
	searchtest.Eventually(t, "no worker is connected: start one with archive worker", s.Searches.Trouble)

	s.Script.Release()
	b.work("next", s.Puzzles)
	if !s.Await(all, "done")[0].Finding.Proved() {
		t.Error("the search that was cut short was stored")
	}
}

func TestCancellingWhileNoQueueRunsStillReachesTheWorker(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	b.serve(s)
	b.work("one", s.Puzzles)
	all := s.Ask("wait")
	s.Await(all, "running")
	s.Stop()
	must(t, s.Searches.CancelAll(t.Context(), all))
	b.serve(s)
	searchtest.Eventually(t, 0, s.Script.Active)
}

func TestABrokerThatIsDownOrWiped(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	b.stop()
	b.serve(s)
	all := s.Ask("a")
	searchtest.Eventually(t, errUnreachable.Error(), s.Searches.Trouble)

	b.start()
	c := b.client()
	searchtest.Eventually(t, true, func() bool {
		stream, err := c.js.Stream(t.Context(), searches.jobStream)
		return err == nil && stream.CachedInfo().State.Msgs == 1
	})
	b.stop()
	b.work("early", s.Puzzles)
	b.options.StoreDir = t.TempDir()
	t.Cleanup(b.stop) // before that folder goes
	b.start()
	s.Await(all, "done")
}

func TestTheServerRunsNoSearchItself(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	s.Ask("a", "b")
	q, err := Dial(b.config, search.Kind(nil), quiet)
	must(t, err)
	var rounds atomic.Int64
	s.Start(countedQueue{q, &rounds})
	c := b.client()
	searchtest.Eventually(t, true, func() bool {
		stream, err := c.js.Stream(t.Context(), searches.jobStream)
		return err == nil && stream.CachedInfo().State.Msgs == 2
	})
	single := s.AskSingly("single")
	before := rounds.Load()
	searchtest.Eventually(t, true, func() bool { return rounds.Load() >= before+2 }) // one whole round has seen it
	s.Stop()                                                                         // waits for any search that the round started
	if s.Await(single, "pending"); s.Script.Started() != "" {
		t.Errorf("the server ran %s", s.Script.Started())
	}
}

// A countedQueue counts the dispatcher's rounds, which each start by asking for
// the queue's status.
type countedQueue struct {
	search.Queue
	rounds *atomic.Int64
}

func (q countedQueue) Status() queue.Status {
	q.rounds.Add(1)
	return q.Queue.Status()
}

func TestABrokerWithoutJetStream(t *testing.T) {
	t.Parallel()
	s := searchtest.NewServer(t)
	newBroker(t, func(o *server.Options) { o.JetStream = false }).serve(s)
	searchtest.Eventually(t, "the NATS broker has no JetStream: start it with nats-server -js", s.Searches.Trouble)
}

func TestAJobIsHeldOnceEvenWhenItsIDIsForgotten(t *testing.T) {
	t.Parallel()
	c := newBroker(t).client()
	jobs, _, err := c.declare(t.Context())
	must(t, err)
	q, job := &searchQueue{client: c, jobs: jobs}, search.Job{Ticket: queue.NewTicket(1, 2)}
	_, err = c.js.Publish(t.Context(), subjectOf(searches.jobPrefix, job.Ticket), nil, jetstream.WithMsgID("forgotten"))
	must(t, err)
	must(t, q.Offer(t.Context(), job))
	if n := c.messages(t, searches.jobStream); n != 1 {
		t.Errorf("the stream holds %d jobs", n)
	}
}
