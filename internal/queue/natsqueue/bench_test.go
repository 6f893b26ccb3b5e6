package natsqueue

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// BenchmarkWorkers compares two one-job workers with one, on the same boards.
// Real searches share their cores with the broker and the server. Waiting takes
// no core, so it shows what the queue allows when each worker has a machine.
func BenchmarkWorkers(b *testing.B) {
	b.Run("searching", func(b *testing.B) { compareWorkers(b, 200, floodit.Problem{}) })
	b.Run("waiting", func(b *testing.B) { compareWorkers(b, 100, greedyProblem{wait: 100 * time.Millisecond}) })
}

func compareWorkers(b *testing.B, count int, p puzzle.Problem) {
	var took [2]time.Duration
	for b.Loop() {
		for i := range took {
			s := searchtest.NewServer(b)
			took[i] += searchAll(b, s, boards(b, s, count, 20), i+1, 1, puzzle.Problems{p})
		}
	}
	b.ReportMetric(took[0].Seconds()*1000/float64(count*b.N), "ms/board")
	b.ReportMetric(float64(took[0])/float64(took[1]), "speedup")
}

// BenchmarkIntake gives the server workers that answer at once. It measures the
// whole round: a job published, and its result checked and stored.
func BenchmarkIntake(b *testing.B) {
	const count, side = 10_000, 20
	var took time.Duration
	for b.Loop() {
		s := searchtest.NewServer(b)
		took += searchAll(b, s, boards(b, s, count, side), 16, 8, puzzle.Problems{greedyProblem{}})
	}
	rate := float64(count*b.N) / took.Seconds()
	b.ReportMetric(rate, "results/s")
	b.ReportMetric(rate/10, "jobs-fed-at-100ms")
}

// searchAll returns the time from asking for the searches until all are stored.
func searchAll(b *testing.B, s *searchtest.Server, cases []puzzle.Case, workers, jobs int, problems puzzle.Problems) time.Duration {
	broker := newBroker(b)
	broker.config.heartbeat = 0
	_, _, err := broker.client().declare(b.Context()) // so that no worker starts late
	must(b, err)
	broker.serve(s)
	for i := range workers {
		defer broker.workAs(searchWorker{fmt.Sprint(i), jobs, search.Kind(problems)}).stop()
	}
	searchtest.Eventually(b, workers, func() int { return len(s.Status().Workers) })
	all := s.Upload("floodit", puzzle.Input(cases...))

	start := time.Now()
	must(b, s.Searches.StartAll(b.Context(), all))
	for s.Status().Pending > 0 {
		time.Sleep(50 * time.Millisecond)
	}
	took := time.Since(start)
	if counts, err := s.Searches.CountCases(b.Context(), all); err != nil || counts.Done != len(cases) {
		b.Fatalf("counted %+v, %v", counts, err)
	}
	return took
}

// greedyProblem is Flood-It with a wait and the greedy game for a search.
type greedyProblem struct {
	floodit.Problem
	wait time.Duration
}

func (p greedyProblem) ReadCase(r *puzzle.Reader) (puzzle.Case, error) {
	c, err := p.Problem.ReadCase(r)
	return greedyCase{Case: c, wait: p.wait}, err
}

type greedyCase struct {
	puzzle.Case
	puzzle.Searcher
	wait time.Duration
}

func (c greedyCase) Search(context.Context, puzzle.SearchOptions) (puzzle.Finding, error) {
	time.Sleep(c.wait)
	game := &puzzle.BestGame{}
	for _, colour := range c.Judge().Trace {
		game.Moves = append(game.Moves, int(colour))
	}
	return puzzle.Finding{BestGame: game}, nil
}
