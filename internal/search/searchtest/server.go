// Package searchtest tests searches through a real archive: it has a problem
// whose searches follow a script, and the suite that every queue must pass.
package searchtest

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/searchdb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// A Server is an archive that can be stopped and started, as serve is. Its
// methods end the test when they fail.
type Server struct {
	*archive.Archive
	Script *Problem
	Limits search.Limits // for the next start
	Path   string

	t       testing.TB
	stop    context.CancelFunc
	running sync.WaitGroup
}

// NewServer opens a new archive, which runs no searches until it is started.
func NewServer(t testing.TB) *Server {
	s := &Server{Script: NewProblem(), Path: filepath.Join(t.TempDir(), "archive.db"), t: t, stop: func() {}}
	s.open()
	t.Cleanup(s.close)
	return s
}

func (s *Server) open() {
	var err error
	s.Archive, err = archive.Open(s.t.Context(), s.Path, append(solvers.All(), s.Script), archive.Options{})
	s.Must(err)
}

func (s *Server) close() {
	s.stop()
	s.running.Wait()
	s.Must(s.Close())
}

// Start runs the archive's searches on a queue.
func (s *Server) Start(queue search.Queue) {
	var ctx context.Context
	ctx, s.stop = context.WithCancel(s.t.Context())
	limits := s.Limits
	s.running.Go(func() { s.Searches.Run(ctx, queue, limits, slog.New(slog.DiscardHandler)) })
}

// Stop ends the searches, and opens the archive afresh.
func (s *Server) Stop() {
	s.close()
	s.open()
}

// Must ends the test on an error.
func (s *Server) Must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// Upload stores an input.
func (s *Server) Upload(problem string, input []byte) submissiondb.Submission {
	s.t.Helper()
	sub, err := s.Submissions.Submit(s.t.Context(), account.Keeper, submission.Upload{Problem: problem, Input: input})
	s.Must(err)
	return sub
}

// Ask uploads cases of the scripted problem, and asks for their searches.
func (s *Server) Ask(words ...string) submissiondb.Submission {
	s.t.Helper()
	sub := s.Upload("scripted", fmt.Appendln(nil, len(words), strings.Join(words, " ")))
	s.Must(s.Searches.StartAll(s.t.Context(), sub))
	return sub
}

// AskSingly uploads one scripted case, and asks for its search as its page does.
func (s *Server) AskSingly(word string) submissiondb.Submission {
	s.t.Helper()
	sub := s.Upload("scripted", []byte("1 "+word))
	c, err := s.Submissions.Case(s.t.Context(), sub.ID, 1, 0)
	s.Must(err)
	s.Must(s.Searches.Start(s.t.Context(), c.Board, 0))
	return sub
}

// List returns the searches of all a submission's cases.
func (s *Server) List(sub submissiondb.Submission) []searchdb.Search {
	s.t.Helper()
	searches, err := s.Searches.OfCases(s.t.Context(), sub, 0, puzzle.MaxCases)
	s.Must(err)
	return searches
}

// Status returns how all the searches stand.
func (s *Server) Status() searchdb.Status {
	s.t.Helper()
	status, err := s.Searches.Status(s.t.Context())
	s.Must(err)
	return status
}

// Await waits until a submission's searches have these states, between spaces.
func (s *Server) Await(sub submissiondb.Submission, states string) []searchdb.Search {
	s.t.Helper()
	var searches []searchdb.Search
	Eventually(s.t, states, func() string {
		searches = s.List(sub)
		var got []string
		for _, a := range searches {
			got = append(got, string(a.State))
		}
		return strings.Join(got, " ")
	})
	return searches
}

// Eventually waits until get returns a wanted value. Its patience is only there
// to end a test that would hang.
func Eventually[T comparable](t testing.TB, want T, get func() T) {
	t.Helper()
	for end := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		got := get()
		if got == want {
			return
		}
		if time.Now().After(end) {
			t.Fatalf("still %v, want %v", got, want)
		}
	}
}
