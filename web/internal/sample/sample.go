// Package sample tells a page what a built-in problem's cases can do, when it has
// no case at hand, by looking at the problem's sample input.
package sample

import (
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Sample is what the first case of a problem's sample input can do.
type Sample struct {
	Picture      puzzle.Drawer // nil if the case is not a board
	IsGame       bool
	IsSearchable bool
}

// All returns each problem's sample, by slug.
func All(problems puzzle.Problems) map[string]Sample {
	samples := map[string]Sample{}
	for _, p := range problems {
		var s Sample
		if cases, err := puzzle.Parse(p, puzzle.NewReader([]byte(p.Describe().SampleInput))); err == nil {
			s.Picture, _ = cases[0].(puzzle.Drawer)
			_, s.IsGame = cases[0].(puzzle.Player)
			_, s.IsSearchable = cases[0].(puzzle.Searcher)
		}
		samples[p.Describe().Slug] = s
	}
	return samples
}
