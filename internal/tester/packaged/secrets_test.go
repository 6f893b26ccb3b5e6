//go:build unix

package packaged

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// withLongSecret is the problem with a secret test of 200 numbers, which start with 617 283 941.
func withLongSecret() icpctest.Files {
	input, random := "200\n617 283 941", rand.New(rand.NewPCG(1, 0))
	for range 196 {
		input += fmt.Sprint(" ", 100+random.IntN(899))
	}
	return maximum().With(icpctest.Files{
		"data/secret/large/testdata.yaml": "input_validator_flags: 2000\n",
		"data/secret/large/3.in":          input + " 999\n", "data/secret/large/3.ans": "999\n",
		"data/secret/small/2.in": "1\n1\n", "data/secret/small/2.ans": "1\n",
	})
}

func TestWhatAStudentIsShown(t *testing.T) {
	wrongIf := func(condition string) string {
		return `NR == 2 && (` + condition + `) { print "x" $0; exit }` + rightMax
	}
	for name, c := range map[string]struct {
		script string
		origin tester.Origin
		input  string // how it starts
	}{
		"an honest mistake":                      {skipsLast, tester.FromGenerator, "2\n1 2\n"},
		"a mistake on the sample":                {wrongIf(`NF == 3`), tester.FromSample, "3\n1 1 1\n"},
		"steering to keep a part":                {wrongIf(`/617 283 941/`), tester.FromSecret, "3\n617 283 941\n"},
		"steering to keep a longer part":         {wrongIf(`/617 283/ && NF >= 6`), tester.FromSecret, "6\n"},
		"steering to a whole small test":         {wrongIf(`$0 == "1"`), tester.FromSecret, "1\n1\n"},
		"a mistake beside a whole small test":    {wrongIf(`NF == 1`), tester.FromGenerator, "1\n2\n"},
		"a size that only the secret test finds": {wrongIf(`NF == 9 || NF > 9 && /617 283/`), tester.Redrawn, "9\n1 1 1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tt := testerOf(t, loadProblem(t, withLongSecret()), awk(c.script))
			tt.KeepSecrets, tt.HuntInputs = true, 16
			report := explain(t, tt)
			f := report.Smallest
			if f.Origin != c.origin || f.Public() != (c.origin != tester.FromSecret) || !strings.HasPrefix(f.Input, c.input) {
				t.Fatalf("got %.80q from %q (public: %v), want %q from %q", f.Input, f.Origin, f.Public(), c.input, c.origin)
			}
			shown := string(must(json.Marshal([]any{f, report.Causes, report.Notes})))
			if f.Public() && (strings.Contains(shown, "617") || strings.Contains(shown, "secret/")) {
				t.Errorf("this quotes a secret test: %s", shown)
			}
		})
	}
}

func TestAShrunkInputIsLegalInTheEasiestFailingGroup(t *testing.T) {
	t.Parallel()
	// The group allows no fewer than four numbers, and the others allow one.
	p := loadProblem(t, maximum().With(icpctest.Files{
		"input_validators/list/run": awk(`NR == 2 && args == 4 && NF != 4 { NR = 9 }` + validate),
	}))
	tt := testerOf(t, p, awk(`NR == 2 && NF != 3 { print 0; exit }`+rightMax))
	report := must(tt.Judge(t.Context()))
	report.EasiestGroup = "secret/small"
	for _, tt.KeepSecrets = range []bool{false, true} {
		if got := must(tt.Explain(t.Context(), report)).Smallest.Input; got != "4\n1 1 1 1\n" {
			t.Errorf("keeping secrets: %v; got %q", tt.KeepSecrets, got)
		}
	}
}
