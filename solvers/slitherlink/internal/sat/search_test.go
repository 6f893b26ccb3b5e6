package sat

import (
	"testing"

	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"
)

// Finding every loop of a blank board shows that no rule, learnt clause or
// forgetting loses a loop or admits a false one. The counts are OEIS A140517.
func TestFindsEveryLoop(t *testing.T) {
	for side, want := range map[int]int{1: 1, 2: 13, 3: 213, 4: 9349} {
		s, got := New(grid.New(side, side)), 0
		s.clauses.quota = 10
		for {
			loop, outcome := s.Solve(t.Context(), Unlimited)
			if outcome != Found {
				break
			}
			s.Exclude(loop)
			got++
		}
		if got != want {
			t.Errorf("%d loops on a side of %d, want %d", got, side, want)
		}
		if side == 4 && s.clauses.quota == 10 {
			t.Error("nothing was forgotten")
		}
	}
}

// Two lone clues need one loop that reaches both. Without walls the search would
// try the small loops round each clue one by one.
func TestJoinsDistantClues(t *testing.T) {
	g := grid.New(100, 100)
	g.Clues[g.At(21, 31)], g.Clues[g.At(181, 161)] = 3, 1
	if _, outcome := New(g).Solve(t.Context(), 1_000_000); outcome != Found {
		t.Errorf("outcome %d", outcome)
	}
}

func TestBudgetStops(t *testing.T) {
	if _, outcome := New(grid.New(100, 100)).Solve(t.Context(), 1); outcome != Stopped {
		t.Errorf("outcome %d", outcome)
	}
}
