package natsqueue

import (
	"context"
	"log/slog"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

var (
	quiet    = slog.New(slog.DiscardHandler)
	searches = namesOf(search.Kind(nil).Prefix)
)

type searchWorker = Worker[search.Job, puzzle.Finding]

// A broker is a real nats-server, which keeps its port and its files when it is
// started again.
type broker struct {
	t       testing.TB
	options server.Options
	server  *server.Server
	config  Config
}

func newBroker(t testing.TB, changes ...func(*server.Options)) *broker {
	b := &broker{t: t, options: server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoLog: true, NoSigs: true,
	}}
	for _, change := range changes {
		change(&b.options)
	}
	b.start()
	t.Cleanup(b.stop)
	b.options.Port = b.server.Addr().(*net.TCPAddr).Port
	b.config = Config{URL: b.server.ClientURL(), heartbeat: 100 * time.Millisecond}
	return b
}

func (b *broker) start() {
	var err error
	b.server, err = server.NewServer(b.options.Clone())
	must(b.t, err)
	if b.server.Start(); !b.server.ReadyForConnections(time.Minute) {
		b.t.Fatal("the broker did not start")
	}
}

func (b *broker) stop() {
	b.server.Shutdown()
	b.server.WaitForShutdown()
}

// serve starts a server's searches on the broker.
func (b *broker) serve(s *searchtest.Server) {
	q, err := Dial(b.config, search.Kind(nil), quiet)
	must(b.t, err)
	s.Start(q)
}

// client connects for a test to send messages of its own.
func (b *broker) client() *client {
	c, err := dial(b.config, search.Kind(nil).Prefix, "test", quiet)
	must(b.t, err)
	b.t.Cleanup(c.conn.Close)
	return c
}

// A testWorker runs until the test ends.
type testWorker struct {
	*worker[search.Job, puzzle.Finding]
	cancel context.CancelFunc
	ended  sync.WaitGroup
}

func (b *broker) work(name string, problems puzzle.Problems) *testWorker {
	return b.workAs(searchWorker{name, 1, search.Kind(problems)})
}

func (b *broker) workAs(as searchWorker) *testWorker {
	ctx, cancel := context.WithCancel(b.t.Context())
	w := &testWorker{worker: &worker[search.Job, puzzle.Finding]{client: b.client(), Worker: as}, cancel: cancel}
	w.ended.Go(func() {
		if err := w.run(ctx); err != nil {
			b.t.Error(err)
		}
	})
	b.t.Cleanup(w.stop)
	return w
}

func (w *testWorker) stop() {
	w.cancel()
	w.ended.Wait()
}

// kill is what the broker sees of a crash: the worker says nothing more.
func (w *testWorker) kill() {
	w.conn.Close()
	w.stop()
}

// messages counts what a stream holds.
func (c *client) messages(t testing.TB, name string) uint64 {
	stream, err := c.js.Stream(t.Context(), name)
	must(t, err)
	return stream.CachedInfo().State.Msgs
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// boards returns random Flood-It boards, the same each time.
func boards(t testing.TB, s *searchtest.Server, count, side int) (cases []puzzle.Case) {
	p, err := s.Puzzles.Find("floodit")
	must(t, err)
	for seed := range uint64(count) {
		one, err := puzzle.Generate(p, puzzle.Recipe{Seed: seed + 1, Cases: 1, Family: "random", Width: side, Height: side})
		must(t, err)
		cases = append(cases, one...)
	}
	return cases
}
