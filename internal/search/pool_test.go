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
		return func() { s.Start(search.NewPool(s.Problems(), 1)) }
	})
}

func TestPoolIsBounded(t *testing.T) {
	s := searchtest.NewServer(t)
	s.Start(search.NewPool(s.Problems(), 2))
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
	s.Start(search.NewPool(s.Problems(), 1))
	searchtest.Eventually(t, 0, func() int { return s.Status().Pending })
	if order := s.Script.Started(); !strings.HasSuffix(order, "w100 later w101") {
		t.Errorf("the searches ran in the order %q", order)
	}
}
