package slitherlink

import (
	_ "embed" // for the samples
	"time"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

var (
	//go:embed sample.in
	sampleInput string
	//go:embed sample.ans
	sampleOutput string
)

// Problem is Slitherlink as a [puzzle.Problem]. Its cases are [*Board] values.
type Problem struct{}

// Describe returns the statement and the contest's limits.
func (Problem) Describe() puzzle.Description { return description }

var description = puzzle.Description{
	Slug:    "slitherlink",
	Title:   "Slitherlink",
	Summary: "Decide whether a drawing is one closed loop that agrees with every clue.",
	Credit:  "“The Sidewinder Sleeps Tonite”, ECNU Online Judge problem 2318",
	Statement: []string{
		"A Slitherlink board is a grid of cells with a dot at every corner. Some cells hold a clue. A solver draws segments between neighbouring dots.",
		"A drawing is valid when its segments form exactly one closed loop, the loop never crosses or touches itself, no segment lies off it, and every clue equals the number of drawn sides of its cell. A board with no segment has no loop, so it is not valid.",
		"Given finished drawings, say which are valid.",
	},
	Input: []string{
		"The number of cases. Then, for each case, the height `H` and the width `W` in cells, and `2H+1` rows of `2W+1` characters.",
		"`#` is a dot, `-` and `|` are segments, and `.` is a place with no segment. A cell holds a clue from `0` to `3`, or `?` for none.",
	},
	Output: []string{"One line for each case: `VALID` or `INVALID`."},
	Limits: []string{
		"The contest allows 100 cases, 20 cells a side, 2 seconds and 256 MB.",
		"The archive also judges up to 100,000 cases, 128 cells a side and the clue `4`.",
	},
	SampleInput:  sampleInput,
	SampleOutput: sampleOutput,
	MaxCases:     contestCases,
	TimeLimit:    2 * time.Second,
	MemoryLimit:  256 << 20,
	Verdicts:     []puzzle.Verdict{puzzle.Valid, puzzle.Invalid},
	Version:      1,
}
