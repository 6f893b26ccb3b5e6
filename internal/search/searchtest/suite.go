package searchtest

import (
	"database/sql"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/store/searchdb"
)

// A Place sets up where a server's searches run, one at a time, and returns the
// way to start the server.
type Place func(t *testing.T, s *Server) (start func())

// Run checks that searches keep their promises in a place.
func Run(t *testing.T, place Place) {
	for name, check := range map[string]func(*testing.T, *Server, func()){
		"no search runs twice":                runsOnce,
		"one case overtakes a submission":     overtakes,
		"cancel, and ask again":               cancels,
		"erasing a board stops its search":    erases,
		"crashes and wrong results fail":      fails,
		"the time limit gives the best found": timesOut,
		"a search outlives a restart":         restarts,
		"a result waits until it is stored":   waitsForRoom,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := NewServer(t)
			check(t, s, place(t, s))
		})
	}
}

func wantStarted(t *testing.T, s *Server, want string) {
	t.Helper()
	if got := s.Script.Started(); got != want {
		t.Errorf("the searches that ran: %q, want %q", got, want)
	}
}

func runsOnce(t *testing.T, s *Server, start func()) {
	first := s.Ask("a", "b", "a")
	start()
	s.Await(first, "done done done")
	s.Must(s.Searches.StartAll(t.Context(), first))
	s.Await(s.Ask("b", "c"), "done done")
	wantStarted(t, s, "a b c")
	Eventually(t, [2]int{3, 3}, func() [2]int { return [2]int{s.Status().Ended, s.Status().LastMinute} })
}

func overtakes(t *testing.T, s *Server, start func()) {
	start()
	tooLargeForExpress := strings.Repeat("urgent", 500)
	all := s.Ask("wait", "a", "b", "c", "d", "e", "last", tooLargeForExpress)
	Eventually(t, 1, s.Script.Active)
	urgent, err := s.Submissions.Case(t.Context(), all.ID, 8, 0)
	s.Must(err)
	s.Must(s.Searches.Start(t.Context(), urgent.Board, 0))
	s.Script.Release()
	s.Await(all, strings.Repeat("done ", 7)+"done")
	if order := s.Script.Started(); !strings.HasSuffix(order, "d e last") {
		t.Errorf("the searches ran in the order %q", order)
	}
}

func cancels(t *testing.T, s *Server, start func()) {
	start()
	all := s.Ask("a", "wait", "b")
	Eventually(t, true, func() bool {
		best := s.Await(all, "done running pending")[1].Finding
		return best.BestGame != nil && len(best.Moves) == 2 && best.LowerBound == 1
	})
	s.Must(s.Searches.CancelAll(t.Context(), all))
	s.Await(all, "done cancelled cancelled")
	Eventually(t, 0, s.Script.Active)

	s.Script.Release()
	s.Must(s.Searches.StartAll(t.Context(), all))
	if again := s.Await(all, "done done done")[1]; !again.Finding.Proved() {
		t.Errorf("the cancelled attempt's game was kept: %v", again.Finding.Moves)
	}
}

func erases(t *testing.T, s *Server, start func()) {
	start()
	erased := s.Ask("wait")
	s.Await(erased, "running")
	s.Must(s.Submissions.Erase(t.Context(), account.Keeper, erased.ID))
	s.Await(s.Ask("next"), "done")
	if status := s.Status(); status.Pending != 0 || len(status.Failed) != 0 {
		t.Errorf("after erasing: %+v", status)
	}
}

func fails(t *testing.T, s *Server, start func()) {
	start()
	all := s.Ask("panic", "lie", "a")
	for i, reason := range []string{"the search crashed: as scripted", "the result did not pass its check: that is no game", ""} {
		if got := s.Await(all, "failed failed done")[i].Error; got != reason {
			t.Errorf("case %d failed with %q, want %q", i+1, got, reason)
		}
	}
	s.Must(s.Searches.StartAll(t.Context(), all))
	s.Await(all, "failed failed done")
	wantStarted(t, s, "panic lie a panic lie")
}

func timesOut(t *testing.T, s *Server, start func()) {
	s.Limits.Time = time.Millisecond
	start()
	all := s.Ask("wait")
	best := s.Await(all, "done")[0].Finding
	counts, err := s.Searches.CountCases(t.Context(), all)
	s.Must(err)
	if len(best.Moves) != 2 || best.Proved() || counts != (searchdb.Counts{Cases: 1, Done: 1}) {
		t.Errorf("found %+v, counted %+v", best.BestGame, counts)
	}
}

func restarts(t *testing.T, s *Server, start func()) {
	start()
	all := s.Ask("wait", "a")
	s.Await(all, "running pending")
	s.Stop()
	s.Await(all, "pending pending")
	start()
	s.Await(all, "running pending")
	s.Script.Release()
	if !s.Await(all, "done done")[0].Finding.Proved() {
		t.Error("the search that was cut short was stored")
	}
}

func waitsForRoom(t *testing.T, s *Server, start func()) {
	all := s.Ask("a")
	db, err := sql.Open("sqlite", s.Path)
	s.Must(err)
	defer db.Close()
	_, err = db.Exec(`CREATE TRIGGER no_room BEFORE UPDATE ON analyses BEGIN SELECT raise(ABORT, 'no room'); END`)
	s.Must(err)
	start()
	Eventually(t, "results cannot be stored; the server's log has the cause", s.Searches.Trouble)

	_, err = db.Exec(`PRAGMA busy_timeout = 60000; DROP TRIGGER no_room`)
	s.Must(err)
	s.Await(all, "done")
	Eventually(t, "", s.Searches.Trouble)
	wantStarted(t, s, "a")
}
