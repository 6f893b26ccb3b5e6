package answer

import (
	"testing"

	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestKillerCatchesEveryMistake(t *testing.T) {
	for _, p := range solvers.All() {
		killer := Killer(p)
		t.Logf("%s", puzzle.Input(killer...))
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
