package transfer_test

import (
	"io"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive/archivetest"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// BenchmarkExport streams a million rows: 50,000 different inputs of 20 boards
// each, Flood-It and Slitherlink in turn. Most of its time goes on the uploads.
func BenchmarkExport(b *testing.B) {
	const submissions, cases = 50_000, 20
	a := archivetest.New(b)
	boards := make([][]puzzle.Case, len(a.Puzzles))
	for i, p := range a.Puzzles {
		for seed := range uint64(200) {
			more, err := puzzle.Generate(p, puzzle.Recipe{Seed: seed, Cases: cases, MaxSide: 12})
			if err != nil {
				b.Fatal(err)
			}
			boards[i] = append(boards[i], more...)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	var uploads errgroup.Group
	uploads.SetLimit(64)
	for i := range submissions {
		problem, chosen := i%len(a.Puzzles), make([]puzzle.Case, cases)
		for n := range chosen {
			chosen[n] = boards[problem][random.IntN(len(boards[problem]))]
		}
		uploads.Go(func() error {
			_, err := a.Submissions.Submit(b.Context(), account.Keeper, submission.Upload{
				Problem: a.Puzzles.Slugs()[problem], Name: "week3/a.in", Input: puzzle.Input(chosen...), Submitter: "Zoë", Tags: []string{"week 3"},
			})
			return err
		})
	}
	if err := uploads.Wait(); err != nil {
		b.Fatal(err)
	}
	for _, name := range []string{"csv", "jsonl"} {
		b.Run(name, func(b *testing.B) {
			format, _ := transfer.FindExportFormat(name)
			runtime.GC()
			var gauge heapGauge
			for b.Loop() {
				if err := a.Transfer.Export(b.Context(), &gauge, format, submissiondb.Filter{}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*submissions*cases)/b.Elapsed().Seconds(), "rows/s")
			b.ReportMetric(float64(gauge.peak)/1e6, "peak-heap-MB")
		})
	}
}

// A heapGauge discards what it is given, and notes the largest heap meanwhile.
type heapGauge struct {
	peak uint64
	last time.Time
}

func (g *heapGauge) Write(p []byte) (int, error) {
	if time.Since(g.last) > 20*time.Millisecond {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		g.peak, g.last = max(g.peak, stats.HeapInuse), time.Now()
	}
	return io.Discard.Write(p)
}
