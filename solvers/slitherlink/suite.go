package slitherlink

import (
	"math/rand/v2"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Extremes returns the kinds of board that take a program to the limits of the
// contest. They are kept apart from [Problem.Families], which a seed must
// always turn into the same boards.
func (Problem) Extremes() []puzzle.Family {
	return []puzzle.Family{
		family("longest-loops", "a loop through every dot that it can reach, whole or cut", 3, draft.longestLoopOrCut),
		family("slow-loops", "such a loop, always whole, so that no program can stop early", 3, draft.longestLoop),
		family("deep-regions", "the largest inside, the largest outside, or every segment drawn", 1, draft.deepRegion),
		family("edges", "a small loop, and perhaps one fault, in the first or last row or column", 3, draft.onEdges),
		{Name: "thin", Summary: "a single row or column", MinSide: 1, Make: thin},
	}
}

// longestLoop draws the outline of a comb, turned at random. It passes through
// every dot, or all but one when their number is odd, which no loop can beat.
func (d draft) longestLoop() {
	turn := d.random.IntN(8)
	for row := range d.height {
		for column := range d.width {
			down, across, width := row, column, d.width
			if turn&1 == 1 {
				down = d.height - 1 - row
			}
			if turn&2 == 2 {
				across = d.width - 1 - column
			}
			if turn&4 == 4 {
				down, across, width = across, down, d.height
			}
			if down == 0 || across%2 == 0 || across == width-1 && down%2 == 0 {
				d.flipSides(d.cellIndex(row, column))
			}
		}
	}
}

func (d draft) longestLoopOrCut() {
	d.longestLoop()
	switch d.random.IntN(4) {
	case 0: // mostly makes two loops
		d.flipSides(d.cellIndex(d.random.IntN(d.height), d.random.IntN(d.width)))
	case 1:
		d.grid[d.randomSegment()] = blank
	}
}

func (d draft) deepRegion() {
	switch d.random.IntN(3) {
	case 0:
		d.border()
	case 1:
		d.flipSides(d.edgeCell())
	default:
		for i := 1; i < len(d.grid); i += 2 {
			d.draw(i)
		}
	}
}

func (d draft) onEdges() {
	d.flipSides(d.edgeCell())
	switch cell := d.edgeCell(); d.random.IntN(5) {
	case 0:
		d.flipSides(cell)
	case 1:
		d.draw(cell + [...]int{-1, 1, -d.stride(), d.stride()}[d.random.IntN(4)])
	case 2:
		d.grid[cell] = byte('1' + d.random.IntN(3))
	}
}

// edgeCell returns the index of a cell on the edge, in a corner half of the time.
func (d draft) edgeCell() int {
	row, column := d.random.IntN(2)*(d.height-1), d.random.IntN(2)*(d.width-1)
	switch d.random.IntN(4) {
	case 0:
		row = d.random.IntN(d.height)
	case 1:
		column = d.random.IntN(d.width)
	}
	return d.cellIndex(row, column)
}

// thin keeps only one side of the size that it is given.
func thin(random *rand.Rand, width, height int) puzzle.Case {
	if random.IntN(2) == 0 {
		width = 1
	} else {
		height = 1
	}
	d := draft{blankBoard(width, height), random}
	[...]func(){d.border, d.anyLoop, d.extraSegment, d.gap, d.wrongClue}[random.IntN(5)]()
	d.addClues()
	return d.Board
}
