package web

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/contestarchive/contest-archive/internal/archive"
)

// metrics are what /metrics shows. No label names a person or a submission.
type metrics struct {
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
	inFlight  prometheus.Gauge
	handler   http.Handler
}

func newMetrics(a *archive.Archive) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	for _, slug := range a.Problems().Slugs() {
		add.NewGaugeFunc(prometheus.GaugeOpts{
			Name: "archive_submissions", Help: "Submissions in the history.", ConstLabels: prometheus.Labels{"problem": slug},
		}, func() float64 { return reading(a.CountSubmissions(context.Background(), slug)) })
	}
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "archive_searches_pending", Help: "Searches that wait or run."},
		func() float64 { return reading(a.PendingSearches(context.Background())) })
	return &metrics{
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "archive_http_requests_total", Help: "Requests answered.",
		}, []string{"method", "route", "status"}),
		durations: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "archive_http_request_duration_seconds", Help: "Time from a request's headers to the end of its reply.",
			Buckets: []float64{.001, .0025, .005, .01, .02, .05, .1, .25, 1, 5, 30},
		}, []string{"method", "route"}),
		inFlight: add.NewGauge(prometheus.GaugeOpts{Name: "archive_http_requests_in_flight", Help: "Requests under way."}),
		handler:  promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
	}
}

// reading shows a count that could not be read as a gap, not as zero.
func reading[N int | int64](count N, err error) float64 {
	if err != nil {
		return math.NaN()
	}
	return float64(count)
}

func (m *metrics) count(c echo.Context, took time.Duration) {
	method, route := methodOf(c.Request()), routeOf(c)
	m.requests.WithLabelValues(method, route, strconv.Itoa(c.Response().Status)).Inc()
	m.durations.WithLabelValues(method, route).Observe(took.Seconds())
}

func (m *metrics) serve(c echo.Context) error {
	m.handler.ServeHTTP(c.Response(), c.Request())
	return nil
}
