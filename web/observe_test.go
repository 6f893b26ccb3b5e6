package web_test

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/web"
)

// logged checks that the log matches a pattern.
func (c *club) logged(pattern string) {
	c.t.Helper()
	if !regexp.MustCompile(pattern).Match(c.log.Bytes()) {
		c.t.Errorf("nothing matches %s in the log:\n%s", pattern, &c.log)
	}
}

func TestRequestsAreLoggedAndCounted(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	p := c.cast("a token")
	id := p.upload().is(201).Header().Get("X-Request-Id")
	c.logged(`level=INFO msg=request id=` + id + ` method=POST path=/api/v1/submissions status=201 bytes=\d+ took=\S+ from=127.0.0.1 user="a token"`)
	p.get("/healthz").is(200, "ok")
	c.logged(`level=DEBUG .* path=/healthz`)

	p.get("/submissions/1").is(200)
	p.get("/submissions/2").is(404)
	p.send("BREW", "/coffee", "", nil).is(404)
	c.guest().get("/metrics").is(200,
		`archive_http_requests_total{method="GET",route="/submissions/:id",status="200"} 1`,
		`archive_http_requests_total{method="GET",route="/submissions/:id",status="404"} 1`,
		`archive_http_requests_total{method="other",route="unknown",status="404"} 1`,
		`archive_http_request_duration_seconds_count{method="POST",route="/api/v1/submissions"} 1`,
		`archive_submissions{problem="floodit"} 1`, "archive_http_requests_in_flight 1", "archive_searches_pending 0", "go_goroutines",
	).lacks("a token")
}

func TestWithoutItsDatabaseTheServerIsUnhealthyAndShut(t *testing.T) {
	t.Parallel()
	c := &club{t: t}
	a, err := archive.Open(t.Context(), filepath.Join(t.TempDir(), "club.db"), solvers.All(), archive.Options{})
	c.must(err)
	c.handler = web.New(a, web.Options{Logger: slog.New(slog.NewTextHandler(c, nil))})
	c.must(a.Close())
	id := c.guest().get("/healthz").is(503, "the database cannot be read").Header().Get("X-Request-Id")
	c.logged(`level=ERROR msg="request failed" id=` + id)
	c.guest().get("/problems/floodit/thumbnail.svg").is(500)
}

// BenchmarkGuards measures all that stands before a handler: the token's check,
// the log and the metrics, on a route that does next to nothing.
func BenchmarkGuards(b *testing.B) {
	a, err := archive.Open(b.Context(), filepath.Join(b.TempDir(), "club.db"), solvers.All(), archive.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer a.Close()
	handler := web.New(a, web.Options{Logger: slog.New(slog.NewTextHandler(io.Discard, nil))})
	r := httptest.NewRequest(http.MethodGet, "http://localhost/favicon.ico", nil)
	run := func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			handler.ServeHTTP(httptest.NewRecorder(), r)
		}
	}
	b.Run("login-free", run)

	u, err := a.Accounts.Add(b.Context(), account.Keeper, "member", clubPassword, false)
	if err != nil {
		b.Fatal(err)
	}
	token, err := a.Accounts.NewToken(b.Context(), account.ActorOf(u), "", 1)
	if err != nil {
		b.Fatal(err)
	}
	r.Header.Set("Authorization", "Bearer "+token)
	b.Run("token", run)
}
