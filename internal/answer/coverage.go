package answer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Cover says which known mistakes an input catches.
type Cover struct {
	Caught  []Catch   `json:"caught"`
	Slipped []Mistake `json:"slipped"`
	// Tried is how many of the Total cases were tried. Only an input far beyond
	// the contest's limits has more, and those may catch what slipped.
	Tried int `json:"tried"`
	Total int `json:"total"`
}

// A Catch is a mistake that gives a wrong answer.
type Catch struct {
	Mistake
	Case int `json:"case"` // the first that shows it, from 1
}

// Coverage runs the usual form of each known mistake on the cases.
func Coverage(p puzzle.Problem, cases []puzzle.Case) Cover {
	tried, expected := affordable(cases, pageBudget)
	cover := Cover{Caught: []Catch{}, Slipped: []Mistake{}, Tried: len(tried), Total: len(cases)}
	for _, m := range mistakes(p) {
		if number := firstWrong(m.Variants[0], tried, expected); number > 0 {
			cover.Caught = append(cover.Caught, Catch{describe(m), number})
		} else {
			cover.Slipped = append(cover.Slipped, describe(m))
		}
	}
	return cover
}

// firstWrong returns the first case, from 1, that a variant gets wrong, or 0.
func firstWrong(v puzzle.Variant, cases []puzzle.Case, expected []string) int {
	answerTo := v()
	for i, c := range cases {
		if answerTo(c) != expected[i] {
			return i + 1
		}
	}
	return 0
}

// Killer returns a few small cases that catch every form of every known mistake,
// always the same. Most other bugs pass them. It returns none for a problem that
// lacks mistakes or a generator. The search takes some milliseconds.
func Killer(p puzzle.Problem) []puzzle.Case {
	var variants []puzzle.Variant
	for _, m := range mistakes(p) {
		variants = append(variants, m.Variants...)
	}
	return pick(p, len(variants), func(cases []puzzle.Case) int {
		expected, caught := Expected(cases), 0
		for _, v := range variants {
			if firstWrong(v, cases, expected) > 0 {
				caught++
			}
		}
		return caught
	})
}

// pick builds an input from small boards, each time adding the one that raises
// the score most, until it reaches the goal or none helps. Whole inputs are
// scored, because a mistake may show only after another case.
func pick(p puzzle.Problem, goal int, score func([]puzzle.Case) int) []puzzle.Case {
	var picked []puzzle.Case
	pool := smallCases(p)
	for reached := 0; reached < goal; {
		var best []puzzle.Case
		for i := 0; i < len(pool) && reached < goal; i++ {
			cases := append(slices.Clip(picked), pool[i])
			if n := score(cases); n > reached {
				best, reached = cases, n
			}
		}
		if best == nil {
			break
		}
		picked = best
	}
	return picked
}

// smallCases returns distinct generated cases that a person can check by hand,
// the shortest first.
func smallCases(p puzzle.Problem) []puzzle.Case {
	const wanted, maxSide = 200, 4
	byText := map[string]puzzle.Case{}
	for seed := range wanted/p.Describe().MaxCases + 1 {
		cases, err := puzzle.Generate(p, puzzle.Recipe{Seed: uint64(seed), MaxSide: maxSide})
		if err != nil {
			return nil // the problem has no generator
		}
		for _, c := range cases {
			byText[c.String()] = c
		}
	}
	var pool []puzzle.Case
	shortest := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	for _, text := range slices.SortedFunc(maps.Keys(byText), shortest) {
		pool = append(pool, byText[text])
	}
	return pool
}
