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
	b := blankBoard(g.Width, g.Height)
	for i := range b.grid {
		if at := g.At(i/b.stride(), i%b.stride()); g.Clues[at] != grid.NoClue {
			b.grid[i] = '0' + byte(g.Clues[at])
		} else if drawing != nil && drawing[at] {
			b.draw(i)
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
