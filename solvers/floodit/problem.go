package floodit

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

// Problem is Flood-It as a [puzzle.Problem]. Its cases are [*Board] values.
type Problem struct{}

// Describe returns the statement and the contest's limits.
func (Problem) Describe() puzzle.Description { return description }

var description = puzzle.Description{
	Slug:    "floodit",
	Title:   "Flood-It",
	Summary: "Turn a board of tiles into one colour, always playing the move that gains the most.",
	Credit:  "ICPC Rocky Mountain Regional 2013, problem I",
	Statement: []string{
		"A square board is filled with tiles in six colours. The flood starts at the top-left tile, and holds every tile that a path of the same colour joins to it. Paths go through sides, never through corners.",
		"A move gives the whole flood a new colour, and the flood then takes in all that it joins. The game is over when the board is one colour.",
		"Play it greedily: each move picks the colour that leaves the most tiles in the flood. When colours tie, it picks the lowest.",
	},
	Input: []string{
		"The number of cases. Then, for each case, the side `n` and `n` rows of `n` digits from `1` to `6`.",
	},
	Output: []string{
		"Two lines for each case: the number of moves, then six numbers that say how often each colour was played. A board that is already one colour takes 0 moves.",
	},
	Limits: []string{
		"The contest allows 20 cases, a side of 20, 1 second and 1,536 MB.",
		"The archive also judges up to 100,000 cases, a side of 128 and 35 colours (`1`–`9`, `A`–`Z`). A board that is not square starts with its size as `WIDTHxHEIGHT`.",
	},
	SampleInput:  sampleInput,
	SampleOutput: sampleOutput,
	MaxCases:     contestCases,
	TimeLimit:    time.Second,
	MemoryLimit:  1536 << 20,
	SourceLimit:  50_000,
	Verdicts:     []puzzle.Verdict{puzzle.Solved},
	Version:      1,
}
