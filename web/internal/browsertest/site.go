package browsertest

import (
	"fmt"
	"log/slog"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/web"
)

// A Site is a server on loopback, with an archive of its own that runs searches.
type Site struct {
	URL     string
	Archive *archive.Archive
	t       testing.TB
	ahead   *atomic.Int64 // of the real clock
}

// Serve starts a site that lasts as long as the test.
func Serve(t testing.TB, options web.Options) *Site {
	t.Helper()
	var ahead atomic.Int64
	now := func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }
	a, err := archive.Open(t.Context(), filepath.Join(t.TempDir(), "archive.db"), solvers.All(), archive.Options{Now: now})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(web.New(a, options))
	var searches sync.WaitGroup
	searches.Go(func() { // until the test ends
		a.Searches.Run(t.Context(), search.NewPool(a.Puzzles, 1), search.Limits{}, slog.New(slog.DiscardHandler))
	})
	t.Cleanup(func() {
		server.Close()
		searches.Wait()
		if err := a.Close(); err != nil {
			t.Error(err)
		}
	})
	return &Site{server.URL, a, t, &ahead}
}

// Advance puts the site's clock forward.
func (s *Site) Advance(d time.Duration) { s.ahead.Add(int64(d)) }

// Submit stores an input, and returns the path of its submission.
func (s *Site) Submit(problem, input string) string {
	s.t.Helper()
	submission, err := s.Archive.Submissions.Submit(s.t.Context(), account.Keeper, submission.Upload{Problem: problem, Name: "sample", Input: []byte(input)})
	if err != nil {
		s.t.Fatal(err)
	}
	return fmt.Sprint("/submissions/", submission.ID)
}

// SubmitSample stores a problem's sample, and returns the path of its submission.
func (s *Site) SubmitSample(problem string) string {
	s.t.Helper()
	p, err := s.Archive.Puzzles.Find(problem)
	if err != nil {
		s.t.Fatal(err)
	}
	return s.Submit(problem, p.Describe().SampleInput)
}
