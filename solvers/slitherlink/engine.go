package slitherlink

import (
	"slices"

	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"
)

// toGrid returns the clues and the drawing in the form that the engines take.
func (b *Board) toGrid() (*grid.Grid, grid.Drawing) {
	g := grid.New(b.width, b.height)
	drawing := make(grid.Drawing, g.Size())
	for row := range 2*b.height + 1 {
		for column, c := range b.grid[row*b.stride():][:b.stride()] {
			switch {
			case c == horizontal || c == vertical:
				drawing[g.At(row, column)] = true
			case '0' <= c && c <= '4':
				g.Clues[g.At(row, column)] = int8(c - '0')
			}
		}
	}
	return g, drawing
}

// fromGrid undoes toGrid. The drawing may be nil.
func fromGrid(g *grid.Grid, drawing grid.Drawing) *Board {
	b := &Board{g.Width, g.Height, make([]byte, 0, (2*g.Width+1)*(2*g.Height+1))}
	for row := range 2*b.height + 1 {
		for column := range b.stride() {
			c, i := [2][2]byte{{dot, blank}, {blank, noClue}}[row%2][column%2], g.At(row, column)
			if g.Clues[i] != grid.NoClue {
				c = '0' + byte(g.Clues[i])
			} else if drawing != nil && drawing[i] {
				c = [2]byte{horizontal, vertical}[row%2]
			}
			b.grid = append(b.grid, c)
		}
	}
	return b
}

// rows returns the board's rows in the contest's format.
func (b *Board) rows() []string {
	rows := make([]string, 0, 2*b.height+1)
	for row := range slices.Chunk(b.grid, b.stride()) {
		rows = append(rows, string(row))
	}
	return rows
}
