package answer

import (
	"maps"
	"slices"
	"testing"

	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestKillerCatchesEveryMistake(t *testing.T) {
	for _, p := range solvers.All() {
		killer := Killer(p)
		if len(killer) == 0 || len(killer) > 10 {
			t.Errorf("%T: the killer input has %d cases", p, len(killer))
		}
		for _, m := range mistakes(p) {
			for i, v := range m.Variants {
				if firstWrong(v, killer, Expected(killer)) == 0 {
					t.Errorf("variant %d of %s slips through", i, m.Name)
				}
			}
		}
	}
}

func TestCoverage(t *testing.T) {
	cover := Coverage(flood, parse(t, flood, "3  1 4  2 12 21  1 4"))
	caught := map[string]int{}
	for _, c := range cover.Caught {
		caught[c.Name] = c.Case
	}
	if want := map[string]int{"move-when-finished": 1, "through-corners": 2, "counts-carried": 3}; !maps.Equal(caught, want) || len(cover.Slipped) != len(mistakes(flood))-len(want) {
		t.Errorf("got %+v", cover)
	}
}

func TestCoverageTriesAnyContestInputWhole(t *testing.T) {
	for _, p := range solvers.All() {
		cases := generated(t, p, puzzle.Recipe{MinSide: puzzle.MaxSide})
		if cover := Coverage(p, cases); cover.Tried != len(cases) {
			t.Errorf("%T: %d of %d cases tried", p, cover.Tried, len(cases))
		}
		if cover := Coverage(p, slices.Repeat(cases, 1000)); cover.Tried > 1000 || cover.Total != 1000*len(cases) {
			t.Errorf("%T: %d of %d cases tried", p, cover.Tried, cover.Total)
		}
	}
}
