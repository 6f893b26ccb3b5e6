package builtin

import (
	"bytes"
	"slices"
	"testing"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func parseStrictly(t testing.TB, p puzzle.Problem, input []byte) []puzzle.Case {
	t.Helper()
	r := puzzle.NewReader(input)
	r.Strict = true
	cases, err := puzzle.Parse(p, r)
	if err != nil {
		t.Fatalf("the input is not legal: %v\n%s", err, input)
	}
	return cases
}

func inputs(t testing.TB, tests []tester.Test) (inputs [][]byte) {
	t.Helper()
	for _, test := range tests {
		data, err := test.Load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, data.Input)
	}
	return inputs
}

func TestSuitesAreLegalAndFixed(t *testing.T) {
	for _, p := range solvers.All() {
		suite := inputs(t, New(p).WithPrivateTests([32]byte{1}).Tests())
		for _, input := range suite {
			parseStrictly(t, p, input)
		}
		other, fixed := inputs(t, New(p).WithPrivateTests([32]byte{9}).Tests()), len(New(p).Tests())
		for i := range suite {
			if same := bytes.Equal(suite[i], other[i]); same != (i < fixed) {
				t.Errorf("%s, test %d of %d fixed ones: equal under two private seeds is %v", p.Describe().Slug, i+1, fixed, same)
			}
		}
	}
}

func TestSuitesCatchEveryFormOfEveryKnownMistake(t *testing.T) {
	for _, p := range solvers.All() {
		suite := inputs(t, New(p).Tests())
		for _, m := range p.(puzzle.Diagnoser).Mistakes() {
			for form, variant := range m.Variants {
				if !slices.ContainsFunc(suite, func(input []byte) bool {
					cases, answerTo := parseStrictly(t, p, input), variant()
					return !slices.EqualFunc(cases, answer.Expected(cases), func(c puzzle.Case, want string) bool { return answerTo(c) == want })
				}) {
					t.Errorf("form %d of %s passes", form+1, m.Name)
				}
			}
		}
	}
}

// BenchmarkMakeSuite is the work that `archive test` does besides running the program.
func BenchmarkMakeSuite(b *testing.B) {
	for _, p := range solvers.All() {
		b.Run(p.Describe().Slug, func(b *testing.B) {
			for b.Loop() {
				inputs(b, New(p).Tests())
			}
		})
	}
}
