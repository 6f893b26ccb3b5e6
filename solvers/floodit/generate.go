package floodit

import (
	"math/rand/v2"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// RandomSize returns a square's size, the largest more often than the others.
func (Problem) RandomSize(random *rand.Rand, least, most int) (width, height int) {
	least, most = min(least, contestSide), min(most, contestSide)
	side := min(least+random.IntN(most-least+1+most/4), most)
	return side, side
}

// Families returns the kinds of board that test a program.
func (Problem) Families() []puzzle.Family {
	return []puzzle.Family{
		family("random", "tiles in all six colours", 1, func(c canvas, _, _ int) byte {
			return c.pick(contestColours)
		}),
		family("few-colours", "two or three colours, in large regions", 2, func(c canvas, _, _ int) byte {
			return c.pick(2 + c.choice%2)
		}),
		family("patches", "regions that touch the flood in many places", 3, canvas.patches),
		family("ties", "mirrored boards, where colours gain the same", 2, canvas.ties),
		family("spiral", "one long winding region", 3, canvas.spiral),
		family("checkerboard", "two colours that meet only at corners", 2, func(c canvas, row, column int) byte {
			return c.palette[(row+column)%2]
		}),
		family("stripes", "diagonal stripes, for a long game", 2, func(c canvas, row, column int) byte {
			return c.palette[(row+column)%(3+c.choice%4)]
		}),
		family("one-colour", "a board that takes no move", 1, func(c canvas, _, _ int) byte {
			return c.palette[0]
		}),
	}
}

// A canvas is a board being painted, row after row.
type canvas struct {
	random        *rand.Rand
	width, height int
	tiles         []byte
	palette       []byte // the contest's colours, shuffled
	choice        int    // a random number that holds for the whole board
}

func family(name, summary string, minSide int, paint func(c canvas, row, column int) byte) puzzle.Family {
	return puzzle.Family{
		Name: name, Summary: summary, MinSide: minSide,
		Make: func(random *rand.Rand, width, height int) puzzle.Case {
			c := canvas{random: random, width: width, height: height, tiles: make([]byte, width*height), choice: random.IntN(1 << 16)}
			for _, i := range random.Perm(contestColours) {
				c.palette = append(c.palette, byte(i+1))
			}
			for i := range c.tiles {
				c.tiles[i] = paint(c, i/width, i%width)
			}
			return newBoard(width, height, c.tiles)
		},
	}
}

// pick returns one of the palette's first n colours.
func (c canvas) pick(n int) byte { return c.palette[c.random.IntN(n)] }

func (c canvas) patches(row, column int) byte {
	switch n := c.random.IntN(4); {
	case n == 0 && row > 0:
		return c.tiles[(row-1)*c.width+column]
	case n == 1 && column > 0:
		return c.tiles[row*c.width+column-1]
	}
	return c.pick(4)
}

// ties mirrors the board in its diagonal and swaps the colours in pairs, so
// that the two of a pair start level.
func (c canvas) ties(row, column int) byte {
	switch {
	case row == column:
		return c.palette[4+c.random.IntN(2)]
	case row < column || row >= c.width:
		return c.pick(4)
	}
	return c.palette[slices.Index(c.palette, c.tiles[column*c.width+row])^1]
}

// spiral paints every other ring. The tile below a ring's first corner belongs
// to the ring outside it, which cuts the one and joins the next.
func (c canvas) spiral(row, column int) byte {
	ring := min(row, column, c.height-1-row, c.width-1-column)
	if column == ring && row == ring+1 {
		ring++
	}
	if ring%2 == 0 {
		return c.palette[0]
	}
	return c.palette[1+c.random.IntN(1+c.choice%5)]
}
