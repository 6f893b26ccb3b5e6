package floodit

import (
	_ "embed" // for the boards that a search found
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Boards of the largest size, one a line, that chance would never make.
// The program in internal/extremes finds such boards.
var (
	//go:embed long-games.txt
	longGames string
	//go:embed slow-games.txt
	slowGames string
)

// Extremes returns the kinds of board that take a program to the limits of the
// contest. They are kept apart from [Problem.Families], which a seed must
// always turn into the same boards.
func (Problem) Extremes() []puzzle.Family {
	return []puzzle.Family{
		stored("long-games", "the longest games that a search has found", longGames),
		stored("slow-games", "long games with a large flood, the most work for a program that repaints it", slowGames),
		family("deep-regions", "a region that fills the board or winds through it, for deep recursion", 3, canvas.deep),
		family("large-gains", "a move that gains most of the board, beside moves that gain little", 4, canvas.largeGain),
		family("edges", "all the choices lie in the first and last rows and columns", 3, canvas.edges),
	}
}

// stored returns a family that picks one of some boards, and may mirror it in
// its diagonal, which leaves the game as it is.
func stored(name, summary, boards string) puzzle.Family {
	lines := strings.Fields(boards)
	return family(name, summary, contestSide, func(c canvas, row, column int) byte {
		if c.choice%2 == 1 {
			row, column = column, row
		}
		return lines[c.choice/2%len(lines)][row*contestSide+column] - '0'
	})
}

// deep paints one colour but for the last tile, or a path that runs to and fro.
func (c canvas) deep(row, column int) byte {
	turn := (c.width - 1) * (1 - row/2%2)
	switch {
	case row == c.height-1 && column == c.width-1:
		return c.pick(2)
	case c.choice%2 == 0, row%2 == 0, column == turn:
		return c.palette[0]
	}
	return c.palette[1+c.random.IntN(3)]
}

// largeGain paints some rows at random, and the rest in one colour that reaches
// up the first column to the corner.
func (c canvas) largeGain(row, column int) byte {
	switch {
	case row == 0 && column == 0:
		return c.palette[1]
	case column == 0, row > c.choice%(c.height/2):
		return c.palette[0]
	}
	return c.palette[2+c.random.IntN(2+c.choice%3)]
}

// edges paints the inside in one colour, and some of the four edges at random.
func (c canvas) edges(row, column int) byte {
	for i, onEdge := range [...]bool{row == 0, column == 0, row == c.height-1, column == c.width-1} {
		if onEdge && (1+c.choice%15)>>i&1 == 1 {
			return c.pick(contestColours)
		}
	}
	return c.palette[0]
}
