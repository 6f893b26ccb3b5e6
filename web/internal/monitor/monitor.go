// Package monitor serves the health check and the Prometheus metrics.
package monitor

import (
	"context"
	"fmt"
	"math"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission/history"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// Routes adds the process's and the archive's metrics to a registry, and returns
// the area's routes.
func Routes(registry *prometheus.Registry, ping func(context.Context) error, problems puzzle.Problems, browser *history.Browser, searches *search.Service, memory *budget.Budget) []httpx.Route {
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	for _, slug := range problems.Slugs() {
		add.NewGaugeFunc(prometheus.GaugeOpts{
			Name: "archive_submissions", Help: "Submissions in the history.", ConstLabels: prometheus.Labels{"problem": slug},
		}, func() float64 { return reading(browser.CountSubmissions(context.Background(), slug)) })
	}
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "archive_searches_pending", Help: "Searches that wait or run."},
		func() float64 { return reading(searches.CountPending(context.Background())) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "archive_memory_reserved_bytes", Help: "The part of the memory budget that work holds."},
		func() float64 { held, _ := memory.Usage(); return float64(held) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "archive_memory_waiting", Help: "Requests and jobs that wait for memory."},
		func() float64 { _, waiting := memory.Usage(); return float64(waiting) })
	return []httpx.Route{
		httpx.Get("/healthz", httpx.Anyone, func(c echo.Context) error { return health(c, ping) }),
		httpx.Get("/metrics", httpx.Reader, echo.WrapHandler(promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))),
	}
}

func health(c echo.Context, ping func(context.Context) error) error {
	if err := ping(c.Request().Context()); err != nil {
		return fmt.Errorf("%w: %w", httpx.ErrUnhealthy, err)
	}
	c.Response().Header().Set("Cache-Control", "no-store")
	return c.String(http.StatusOK, "ok\n")
}

// reading shows a count that could not be read as a gap, not as zero.
func reading[N int | int64](count N, err error) float64 {
	if err != nil {
		return math.NaN()
	}
	return float64(count)
}
