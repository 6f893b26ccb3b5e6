package solvers_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

func parseStrictly(p puzzle.Problem, cases ...puzzle.Case) error {
	r := puzzle.NewReader(puzzle.Input(cases...))
	r.Strict = true
	_, err := puzzle.Parse(p, r)
	return err
}

func TestGeneratedInputsAreLegalAndRepeat(t *testing.T) {
	for _, p := range solvers.All() {
		for _, family := range puzzle.Families(p) {
			for _, recipe := range []puzzle.Recipe{{Cases: 20}, {Cases: 20, MaxSide: family.MinSide}, {Cases: 2, Width: 20, Height: 20}} {
				recipe.Family = family.Name
				cases, err := puzzle.Generate(p, recipe)
				if err != nil {
					t.Fatal(err)
				}
				if err := parseStrictly(p, cases...); err != nil || len(cases) != recipe.Cases {
					t.Errorf("%+v: %d cases, %v", recipe, len(cases), err)
				}
				if again, _ := puzzle.Generate(p, recipe); !bytes.Equal(puzzle.Input(again...), puzzle.Input(cases...)) {
					t.Errorf("%+v gives two inputs", recipe)
				}
			}
		}
	}
}

func TestLongestLoopPassesEveryDotButOne(t *testing.T) {
	random, longest := rand.New(rand.NewPCG(1, 1)), 0
	for range 10 {
		if c := (slitherlink.Problem{}).Extremes()[0].Make(random, 20, 20); c.Judge().Verdict == puzzle.Valid {
			longest = max(longest, strings.Count(c.String(), "-")+strings.Count(c.String(), "|"))
		}
	}
	if longest != 21*21-1 {
		t.Errorf("the longest loop has %d segments", longest)
	}
}

func TestLoopFamiliesAreValid(t *testing.T) {
	for _, family := range []string{"loop", "long-loop", "border"} {
		cases, err := puzzle.Generate(slitherlink.Problem{}, puzzle.Recipe{Family: family})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			if c.Judge().Verdict != puzzle.Valid {
				t.Errorf("%s made:\n%s", family, c)
			}
		}
	}
}

func TestBadRecipes(t *testing.T) {
	for want, recipe := range map[string]puzzle.Recipe{
		"allows 1 to 100 cases":     {Cases: 101},
		"choose from random, loop":  {Family: "knot"},
		"needs sides of at least 3": {Family: "nested-loops", Width: 2, Height: 9},
		"at most 20 cells a side":   {Width: 21, Height: 1},
		"from 1 to 128":             {Width: 1 << 30, Height: 1 << 30},
		"a side runs from 1":        {Width: 4},
	} {
		if _, err := puzzle.Generate(slitherlink.Problem{}, recipe); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v", recipe, err)
		}
	}
}

// Any chain of smaller cases stays legal, and ends without coming back.
func TestShrinkingEnds(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		p := rapid.SampledFrom(solvers.All()).Draw(t, "problem")
		cases, err := puzzle.Generate(p, puzzle.Recipe{Seed: rapid.Uint64().Draw(t, "seed"), Cases: 1, MaxSide: 6})
		if err != nil {
			t.Fatal(err)
		}
		for c, seen := cases[0], map[string]bool{}; ; {
			if err := parseStrictly(p, c); err != nil || seen[c.String()] {
				t.Fatalf("illegal or seen before (%v):\n%s", err, c)
			}
			seen[c.String()] = true
			smaller := slices.Collect(c.(puzzle.Shrinker).Smaller())
			if len(smaller) == 0 {
				break
			}
			slices.Reverse(smaller) // rapid favours the first, and timid cuts make long chains
			c = rapid.SampledFrom(smaller).Draw(t, "smaller")
		}
	})
}
