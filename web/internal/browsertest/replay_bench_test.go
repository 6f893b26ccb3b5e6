package browsertest_test

import (
	"context"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

// BenchmarkStepOnTheLargestBoard reports the CPU time of the page's main thread:
// scripts, style, layout and paint. A frame at 60 Hz has 16.7 ms.
func BenchmarkStepOnTheLargestBoard(b *testing.B) {
	site := browsertest.Serve(b, web.Options{})
	p := site.Open(site.Submit("floodit", randomBoard(puzzle.MaxSide, puzzle.MaxColours)) + "/cases/1?step=700")
	p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
		return err
	}))
	busy := func() (seconds float64) {
		p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			result, err := chromedp.Call(ctx, performance.GetMetrics, cdp.Empty{})
			for _, metric := range result.Metrics {
				if metric.Name == "TaskDuration" {
					seconds = metric.Value
				}
			}
			return err
		}))
		return seconds
	}
	start := busy()
	for b.Loop() {
		browsertest.Eval[float64](p, `document.querySelector('[aria-label="Next step"]').click(), new Promise(requestAnimationFrame)`)
	}
	b.ReportMetric((busy()-start)*1000/float64(b.N), "cpu-ms/step")
}
