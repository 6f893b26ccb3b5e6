package web_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/testing/heap"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web"
)

// A shareMeter discards a reply, and notes the most that was reserved while it was sent.
type shareMeter struct {
	*httptest.ResponseRecorder
	memory   *budget.Budget
	reserved int64
}

func (m *shareMeter) Write(p []byte) (int, error) {
	held, _ := m.memory.Usage()
	m.reserved = max(m.reserved, held)
	return len(p), nil
}

// everySegment is a Slitherlink in which every clue and nearly every dot is a fault.
func everySegment(side int) string {
	dots, cells := strings.Repeat("#-", side)+"#\n", strings.Repeat("|2", side)+"|\n"
	return fmt.Sprintf("1\n%d %[1]d\n%s%s", side, strings.Repeat(dots+cells, side), dots)
}

func everyColour(side int) string {
	random, text := rand.New(rand.NewPCG(1, 1)), fmt.Appendf(nil, "1\n%d\n", side)
	for range side {
		for range side {
			text = append(text, puzzle.ColourName(byte(1+random.IntN(puzzle.MaxColours))))
		}
		text = append(text, '\n')
	}
	return string(text)
}

// It is not parallel, because it counts what the whole process allocates.
func TestHeavyRoutesReserveWhatTheyAllocate(t *testing.T) {
	s := newTestSite(t)
	for _, input := range []string{everySegment(puzzle.MaxSide), everyColour(puzzle.MaxSide), everySegment(20), everyColour(20), "1\n2\n12\n21\n"} {
		if _, err := s.archive.Submissions.Submit(t.Context(), account.Keeper, submission.Upload{Input: []byte(input)}); err != nil {
			t.Fatal(err)
		}
	}
	site := web.New(s.archive, web.Options{})
	get := func(path string) (allocated, reserved int64) {
		reply := &shareMeter{ResponseRecorder: httptest.NewRecorder(), memory: s.archive.Memory}
		allocated = heap.Allocated(func() {
			site.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "http://localhost"+path, nil))
		})
		if reply.Code != http.StatusOK {
			t.Errorf("%.50s: status %d", path, reply.Code)
		}
		return allocated, reply.reserved
	}
	// The most that each may reserve, in MiB. Contests' boards must count as small.
	for path, most := range map[string]int64{
		"/submissions/1/cases/1": 42, "/boards/1/board.svg": 42, "/api/v1/submissions/1/cases/1": 42, "/boards/1/thumbnail.svg": 4,
		"/submissions/2/cases/1": 15, "/boards/2/board.svg": 15, "/api/v1/submissions/2/cases/1": 15, "/boards/2/thumbnail.svg": 4,
		"/boards/2/replay.gif": 15, "/boards/3": 3, "/boards/4": 3,
		"/boards/5?moves=" + strings.Repeat("1", 5000): 32,
		"/problems/slitherlink/input?seed=1":           3,
		"/api/v1/export":                               2, "/api/v1/export?format=bundle": 6, "/api/v1/export?format=xlsx": 41,
	} {
		get(path) // what is made only once does not count
		allocated, reserved := get(path)
		t.Logf("%-40.40s allocates %6d KiB of %6d", path, allocated>>10, reserved>>10)
		if allocated > reserved && !raceDetector || reserved > most<<20 {
			t.Errorf("%.50s allocates %d KiB, and reserves %d", path, allocated>>10, reserved>>10)
		}
	}
	if held, _ := s.archive.Memory.Usage(); held != 0 {
		t.Errorf("%d bytes are still reserved", held)
	}
}
