package client_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/api/client"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/web"
)

var upload = submission.Upload{Problem: "floodit", Name: "Zoë.in", Input: []byte("1\r\n1\r\n1\r\n"), Answer: []byte{}, Tags: []string{"a", "b"}}

// behind serves a real archive behind a gateway, which may spoil request n.
func behind(t *testing.T, gateway func(n int32, w http.ResponseWriter, pass func(http.ResponseWriter))) (*client.Client, *archive.Archive) {
	a, err := archive.Open(t.Context(), filepath.Join(t.TempDir(), "archive.db"), solvers.All(), archive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { a.Close() })
	handler := web.New(a, web.Options{})
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		gateway(requests.Add(1), w, func(w http.ResponseWriter) { handler.ServeHTTP(w, r) })
	}))
	t.Cleanup(server.Close)
	c, err := client.New(strings.TrimPrefix(server.URL, "http://")+"/", "")
	if err != nil {
		t.Fatal(err)
	}
	return c, a
}

func TestAnUploadWhoseReplyIsLostIsStoredOnce(t *testing.T) {
	c, a := behind(t, func(n int32, w http.ResponseWriter, pass func(http.ResponseWriter)) {
		if n == 1 {
			pass(httptest.NewRecorder())
			panic(http.ErrAbortHandler)
		}
		pass(w)
	})
	stored, err := c.Submit(t.Context(), upload)
	if err != nil || stored.ID != 1 || stored.Name != upload.Name || stored.Answer != submissiondb.WrongAnswer || len(stored.Tags) != 2 {
		t.Fatalf("stored %+v, %v", stored, err)
	}
	if n, _ := a.History.CountSubmissions(t.Context(), "floodit"); n != 1 {
		t.Errorf("%d submissions", n)
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	c, _ := behind(t, func(n int32, w http.ResponseWriter, pass func(http.ResponseWriter)) {
		if n == 1 {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		pass(w)
	})
	var told time.Duration
	c.Waiting = func(pause time.Duration, _ string) { told = pause }
	start := time.Now()
	if _, err := c.Submit(t.Context(), upload); err != nil || told != time.Second || time.Since(start) < time.Second {
		t.Errorf("told %v, waited %v: %v", told, time.Since(start), err)
	}
}

func TestRefusalsAndStrangersAreErrors(t *testing.T) {
	c, _ := behind(t, func(n int32, w http.ResponseWriter, pass func(http.ResponseWriter)) {
		switch n {
		case 1:
			pass(w)
		case 2:
			w.Header().Set("Location", "https://localhost/")
			w.WriteHeader(http.StatusMovedPermanently)
		default:
			_, _ = io.WriteString(w, "<html>welcome</html>")
		}
	})
	csv := transfer.ExportFormats[0]
	_, err := c.Export(t.Context(), io.Discard, csv, url.Values{"verdict": {"good"}})
	if problem, ok := errors.AsType[*api.Problem](err); !ok || problem.Status != http.StatusBadRequest {
		t.Errorf("a bad filter: %v", err)
	}
	for _, want := range []string{"points to https://localhost/", "did not answer as an archive"} {
		if _, err := c.Submit(t.Context(), upload); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := c.Export(t.Context(), io.Discard, csv, nil); err == nil {
		t.Error("a page passed for an export")
	}
}
