package builtin

import (
	"bytes"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Near yields the legal inputs in which one character is another that the input has.
func (p Problem) Near(input []byte) iter.Seq[tester.Draft] {
	return func(yield func(tester.Draft) bool) {
		for _, c := range slices.Compact(slices.Sorted(slices.Values(bytes.Join(bytes.Fields(input), nil)))) {
			for i, own := range slices.Backward(input) {
				if own == c || own == '\n' || own == ' ' {
					continue
				}
				near := slices.Clone(input)
				near[i] = c
				cases, err := puzzle.Parse(p.puzzle, puzzle.NewReader(near))
				if err == nil && p.legal(cases) && bytes.Equal(puzzle.Input(cases...), near) && !yield(tester.DraftOf(testOf(cases))) {
					return
				}
			}
		}
	}
}

// Scales offers as many new boards as the input has, with shorter sides.
func (p Problem) Scales(input []byte) []shrink.Scale {
	cases, err := p.read(input)
	if err != nil || len(puzzle.Families(p.puzzle)) == 0 {
		return nil
	}
	return []shrink.Scale{{Name: "side", Size: int64(longestSide(cases)), To: func(side int64) []byte {
		r := recipe{families: puzzle.Families(p.puzzle), sizes: []sides{{int(side), int(side)}}, cases: len(cases)}
		if made := r.make(p.puzzle, rand.New(rand.NewPCG(1, 0))); len(made) > 0 {
			return puzzle.Input(made...)
		}
		return nil
	}}}
}
