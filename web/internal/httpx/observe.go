package httpx

import (
	"cmp"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// observe gives a request its id, and logs and counts it once it is answered.
func (s *server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start, v := time.Now(), &visitor{server: s, source: s.locate(c.Request())}
		v.requestID = requestID(c.Request(), v.source)
		c.Set(visitorKey, v)
		c.Response().Header().Set(echo.HeaderXRequestID, v.requestID)
		s.metrics.inFlight.Inc()
		defer func() { // also when a download is broken off
			took := time.Since(start)
			s.metrics.inFlight.Dec()
			s.metrics.count(c, took)
			s.logRequest(c, v, took)
		}()
		if err := next(c); err != nil {
			c.Error(err)
		}
		return nil
	}
}

// requestID returns a trusted proxy's id for a request, so that the two logs
// can be matched, or else a new one.
func requestID(r *http.Request, from source) string {
	if id := r.Header.Get(echo.HeaderXRequestID); from.proxied && id != "" && len(id) <= 64 {
		return id
	}
	return strconv.FormatUint(rand.Uint64()|1<<63, 16)
}

// logRequest writes no query, header or body: any of them may hold a secret. So
// may a path that matches no route, since it may be a mistyped invitation.
func (s *server) logRequest(c echo.Context, v *visitor, took time.Duration) {
	r, response, level := c.Request(), c.Response(), slog.LevelInfo
	if isRoutine(c.Path()) && response.Status < http.StatusBadRequest {
		level = slog.LevelDebug
	}
	path := r.URL.Path[:min(len(r.URL.Path), 200)]
	if c.Path() == "" || strings.Contains(c.Path(), ":secret") {
		path = routeOf(c)
	}
	s.Log.LogAttrs(r.Context(), level, "request",
		slog.String("id", v.requestID), slog.String("method", methodOf(r)), slog.String("path", path),
		slog.Int("status", response.Status), slog.Int64("bytes", response.Size), slog.Duration("took", took),
		slog.String("from", v.source.addr.String()), slog.String("user", v.actor.Name))
}

func isRoutine(route string) bool {
	return route == "/healthz" || route == "/metrics" || strings.HasPrefix(route, "/static/")
}

// routeOf returns the pattern that a request matched. Like methodOf, it has few
// values, whatever clients send.
func routeOf(c echo.Context) string { return cmp.Or(c.Path(), "unknown") }

func methodOf(r *http.Request) string {
	switch r.Method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions:
		return r.Method
	}
	return "other"
}

// metrics count the requests. No label names a person or a submission.
type metrics struct {
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
	inFlight  prometheus.Gauge
}

func newMetrics(registry prometheus.Registerer) *metrics {
	add := promauto.With(registry)
	return &metrics{
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "archive_http_requests_total", Help: "Requests answered.",
		}, []string{"method", "route", "status"}),
		durations: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "archive_http_request_duration_seconds", Help: "Time from a request's headers to the end of its reply.",
			Buckets: []float64{.001, .0025, .005, .01, .02, .05, .1, .25, 1, 5, 30},
		}, []string{"method", "route"}),
		inFlight: add.NewGauge(prometheus.GaugeOpts{Name: "archive_http_requests_in_flight", Help: "Requests under way."}),
	}
}

func (m *metrics) count(c echo.Context, took time.Duration) {
	method, route := methodOf(c.Request()), routeOf(c)
	m.requests.WithLabelValues(method, route, strconv.Itoa(c.Response().Status)).Inc()
	m.durations.WithLabelValues(method, route).Observe(took.Seconds())
}
