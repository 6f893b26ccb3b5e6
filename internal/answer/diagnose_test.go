package answer

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func generated(t testing.TB, p puzzle.Problem, recipe puzzle.Recipe) []puzzle.Case {
	t.Helper()
	cases, err := puzzle.Generate(p, recipe)
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func suspects(d *Diagnosis) (names []string) {
	if d != nil {
		for _, s := range d.Suspects {
			names = append(names, s.Name)
		}
	}
	return names
}

func TestEachMistakeIsNamedAlone(t *testing.T) {
	for _, p := range solvers.All() {
		cases := generated(t, p, puzzle.Recipe{Seed: 1, MaxSide: 10})
		for _, m := range mistakes(p) {
			given := printed(m.Variants[0], cases)
			for _, given := range []string{given, oneLine(given), "debug 1\n" + given} {
				d := Check(p, cases, Expected(cases), []byte(given)).Diagnosis
				if !slices.Equal(suspects(d), []string{m.Name}) || d.TellApart != "" {
					t.Errorf("%s is taken for %v", m.Name, suspects(d))
				}
			}
			// A mistake must explain all of the output.
			if d := Check(p, cases, Expected(cases), []byte(given+given)).Diagnosis; d != nil {
				t.Errorf("%s, printed twice, is taken for %v", m.Name, suspects(d))
			}
		}
	}
}

func TestSeveralSuspectsAreToldApart(t *testing.T) {
	cases := parse(t, slither, "1 1 1 #-# |0| #-#")
	d := Check(slither, cases, Expected(cases), []byte("VALID")).Diagnosis
	if !slices.Equal(suspects(d), []string{"clues-unchecked", "zeros-unchecked"}) {
		t.Fatalf("suspects: %v", suspects(d))
	}
	if want := "The answer matches a program that does not check the clues."; d.Suspects[0].Evidence != want {
		t.Errorf("evidence: %s", d.Suspects[0].Evidence)
	}
	board := parse(t, slither, d.TellApart)
	if len(board) != 1 || d.Suspects[0].Prints != "VALID\n" || d.Suspects[1].Prints != "INVALID\n" {
		t.Errorf("%s does not tell them apart: %+v", d.TellApart, d.Suspects)
	}
}

func TestLongInputIsComparedToItsEnd(t *testing.T) {
	cases := slices.Repeat(parse(t, flood, "1 1 1"), 5000)
	d := Check(flood, cases, Expected(cases), []byte(strings.Repeat("1 1 0 0 0 0 0\n", len(cases)))).Diagnosis
	if !slices.Equal(suspects(d), []string{"move-when-finished"}) || !strings.Contains(d.Suspects[0].Evidence, "All 5000") {
		t.Errorf("got %+v", d)
	}
	// The last answer refutes what all the others suggest.
	refuted := strings.Repeat("1 1 0 0 0 0 0\n", len(cases)-1) + "0 0 0 0 0 0 0\n"
	if d := Check(flood, cases, Expected(cases), []byte(refuted)).Diagnosis; d != nil {
		t.Errorf("got %+v", d)
	}
	// Right answers at the start are evidence of nothing.
	late := strings.Repeat("0 0 0 0 0 0 0\n", len(cases)-1) + "1 1 0 0 0 0 0\n"
	if d := Check(flood, cases, Expected(cases), []byte(late)).Diagnosis; d != nil {
		t.Errorf("got %+v", d)
	}
}

// A search that starts at the first dot gives this answer too.
func TestOneWordDoesNotNameAMistakeThatFailsTheSample(t *testing.T) {
	cases := parse(t, slither, "1 2 2 #.#.# .?.?. #.#-# .?|?| #.#-#")
	if d := Check(slither, cases, Expected(cases), []byte("INVALID")).Diagnosis; d != nil {
		t.Errorf("got %+v", d)
	}
	cases = slices.Repeat(cases, 4)
	d := Check(slither, cases, Expected(cases), []byte(strings.Repeat("INVALID\n", 4))).Diagnosis
	if !slices.Equal(suspects(d), []string{"blank-as-zero"}) || !strings.Contains(d.Caveat, "If yours passes the sample") {
		t.Errorf("got %+v", d)
	}
}

// BenchmarkView is the cost of a page with a wrong output and its coverage.
func BenchmarkView(b *testing.B) {
	large := flood.Families()[0].Make(rand.New(rand.NewPCG(1, 1)), puzzle.MaxSide, puzzle.MaxSide)
	for _, c := range []struct {
		name    string
		problem puzzle.Problem
		cases   []puzzle.Case
	}{
		{"floodit/contest", flood, generated(b, flood, puzzle.Recipe{MinSide: puzzle.MaxSide})},
		{"floodit/largest-boards", flood, slices.Repeat([]puzzle.Case{large}, 100)},
		{"floodit/most-cases", flood, slices.Repeat(generated(b, flood, puzzle.Recipe{MaxSide: 6}), puzzle.MaxCases/20)},
		{"slitherlink/contest", slither, generated(b, slither, puzzle.Recipe{MinSide: puzzle.MaxSide})},
	} {
		b.Run(c.name, func(b *testing.B) {
			expected, given := Expected(c.cases), []byte(printed(mistakes(c.problem)[0].Variants[0], c.cases))
			b.ReportAllocs()
			for b.Loop() {
				if Check(c.problem, c.cases, expected, given).Diagnosis == nil || len(Coverage(c.problem, c.cases).Caught) == 0 {
					b.Fatal("the mistake was missed")
				}
			}
		})
	}
}
