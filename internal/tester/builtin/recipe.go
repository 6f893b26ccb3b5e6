package builtin

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func extremes(p puzzle.Problem) []puzzle.Family {
	if g, ok := p.(puzzle.ExtremeGenerator); ok {
		return g.Extremes()
	}
	return nil
}

func allFamilies(p puzzle.Problem) []puzzle.Family {
	return slices.Concat(puzzle.Families(p), extremes(p))
}

// sides is a range of lengths for the sides of a board. The contest's limit overrules both.
type sides struct{ least, most int }

var (
	anySize = sides{1, puzzle.MaxSide}
	largest = sides{puzzle.MaxSide, puzzle.MaxSide}
)

// A recipe says how to make one input. Its cases take turns among the families, in a
// random order, and among the sizes, in their order.
type recipe struct {
	name     string
	families []puzzle.Family
	sizes    []sides
	cases    int // 0 for as many as the contest allows
}

// make returns an input that depends on random alone. The problem is a [puzzle.Generator].
func (r recipe) make(p puzzle.Problem, random *rand.Rand) []puzzle.Case {
	families := slices.Clone(r.families)
	random.Shuffle(len(families), func(i, j int) { families[i], families[j] = families[j], families[i] })
	// Each size goes round the families by itself, so that it meets them all.
	next := make([]int, len(r.sizes))

	var cases []puzzle.Case
	for i := range cmp.Or(r.cases, p.Describe().MaxCases) {
		size, turn := r.sizes[i%len(r.sizes)], &next[i%len(r.sizes)]
		width, height := p.(puzzle.Generator).RandomSize(random, size.least, size.most)
		for range families {
			family := families[*turn%len(families)]
			if *turn++; family.MinSide <= min(width, height) {
				cases = append(cases, family.Make(random, width, height))
				break
			}
		}
	}
	return cases
}

// longestSide returns the longest side among some cases.
func longestSide(cases []puzzle.Case) int {
	side := 0
	for _, c := range cases {
		j := c.Judge()
		side = max(side, j.Width, j.Height)
	}
	return side
}
