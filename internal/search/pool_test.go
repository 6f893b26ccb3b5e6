package search_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
)

func TestPool(t *testing.T) {
	searchtest.Run(t, func(_ *testing.T, s *searchtest.Server) func() {
		return func() { s.Start(search.NewPool(s.Puzzles, 1)) }
	})
}

func TestPoolIsBounded(t *testing.T) {
	s := searchtest.NewServer(t)
	s.Start(search.NewPool(s.Puzzles, 2))
	all := s.Ask("wait1", "wait2", "wait3")
	s.Await(all, "running running pending")
	s.Await(s.Ask("uploaded-meanwhile"), "pending")
	if status := s.Status(); status.Running != 2 || status.Pending != 4 || s.Script.Active() > 2 {
		t.Errorf("%d active, with the status %+v", s.Script.Active(), status)
	}
}

func TestALargeSubmissionDoesNotHoldUpTheNext(t *testing.T) {
	s := searchtest.NewServer(t)
	var words []string
	for i := range 101 {
		words = append(words, fmt.Sprint("w", i+1))
	}
	s.Ask(words...)
	s.Ask("later")
	s.Start(search.NewPool(s.Puzzles, 1))
	searchtest.Eventually(t, 0, func() int { return s.Status().Pending })
	if order := s.Script.Started(); !strings.HasSuffix(order, "w100 later w101") {
		t.Errorf("the searches ran in the order %q", order)
	}
}

func TestASmallBoardPassesAFullPool(t *testing.T) {
	s := searchtest.NewServer(t)
	s.Start(search.NewPool(s.Puzzles, 1))
	s.Await(s.AskSingly("wait-long"), "running")
	bulk, large := s.Ask("bulk"), s.AskSingly(strings.Repeat("x", 3000))
	slow := s.AskSingly("wait-slow")
	searchtest.Eventually(t, "wait-long wait-slow", s.Script.Started)

	// These get the lane when the slow one's time is up, and it has no second try.
	s.Await(s.AskSingly("quick"), "done")
	s.Await(s.AskSingly("next"), "done")
	if order := s.Script.Started(); order != "wait-long wait-slow quick next" {
		t.Errorf("the searches ran in the order %q", order)
	}
	s.Await(bulk, "pending")
	s.Await(large, "pending")
	s.Await(slow, "pending")

	s.Script.Release()
	if !s.Await(slow, "done")[0].Finding.Proved() {
		t.Error("the try that was cut short was stored")
	}
}
