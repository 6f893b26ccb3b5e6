// Package grid is the geometry that the Slitherlink engines share.
//
// Dots, segments and cells lie in one array, as in the contest's format: dots
// have an even row and column, cells an odd row and column, and segments one of
// each. A margin of one cell runs all round, so every place on the board has
// all its neighbours and no engine tests for the edge.
package grid

import (
	"iter"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// NoClue is the clue of an empty cell, and of every other kind of place.
const NoClue = -1

// margin is the number of rows or columns on each side of the board.
const margin = 2

// A Grid is a board's clues.
type Grid struct {
	Width, Height int    // in cells
	Stride        int    // the length of a row: odd, so segments have the odd indexes
	Clues         []int8 // for each place
}

// A Drawing says of each place whether it is a drawn segment.
type Drawing []bool

// A Mark is a line or a cross on a segment.
type Mark struct {
	Segment int
	Line    bool
}

// New returns a grid with no clues.
func New(width, height int) *Grid {
	stride := 2*width + 1 + 2*margin
	return &Grid{width, height, stride, slices.Repeat([]int8{NoClue}, stride*(2*height+1+2*margin))}
}

// Size is the number of places, with those of the margin.
func (g *Grid) Size() int { return len(g.Clues) }

// At returns the index of a row and column of the contest's format, from 0.
func (g *Grid) At(row, column int) int { return (row+margin)*g.Stride + column + margin }

// Place names an index on the board.
func (g *Grid) Place(i int) puzzle.Place {
	row, column := i/g.Stride-margin, i%g.Stride-margin
	part := [2][2]puzzle.Part{{puzzle.Dot, puzzle.Horizontal}, {puzzle.Vertical, puzzle.Cell}}[row%2][column%2]
	return puzzle.Place{Part: part, Row: row/2 + 1, Column: column/2 + 1}
}

// Places names several indexes.
func (g *Grid) Places(indexes []int) []puzzle.Place {
	var places []puzzle.Place
	for _, i := range indexes {
		places = append(places, g.Place(i))
	}
	return places
}

// OnBoard reports whether a place is not in the margin.
func (g *Grid) OnBoard(i int) bool {
	row, column := i/g.Stride-margin, i%g.Stride-margin
	return 0 <= row && row <= 2*g.Height && 0 <= column && column <= 2*g.Width
}

// Around returns the segments next to a dot or a cell: left, right, up, down.
func (g *Grid) Around(i int) [4]int { return [4]int{i - 1, i + 1, i - g.Stride, i + g.Stride} }

// Steps returns how far a segment is from the dot at each of its ends, and from
// the cell on each of its sides.
func (g *Grid) Steps(segment int) (along, across int) {
	if segment/g.Stride%2 == 0 {
		return 1, g.Stride
	}
	return g.Stride, 1
}

// Cells yields the board's cells in reading order.
func (g *Grid) Cells() iter.Seq[int] { return g.every(1) }

// Dots yields the board's dots in reading order.
func (g *Grid) Dots() iter.Seq[int] { return g.every(0) }

func (g *Grid) every(first int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := first; row <= 2*g.Height; row += 2 {
			for column := first; column <= 2*g.Width; column += 2 {
				if !yield(g.At(row, column)) {
					return
				}
			}
		}
	}
}

// Segments yields the board's segments in reading order.
func (g *Grid) Segments() iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := range 2*g.Height + 1 {
			for column := 1 - row%2; column <= 2*g.Width; column += 2 {
				if !yield(g.At(row, column)) {
					return
				}
			}
		}
	}
}

// Distance counts the segments that are in one drawing and not the other.
func (d Drawing) Distance(other Drawing) int {
	distance := 0
	for i := range d {
		if d[i] != other[i] {
			distance++
		}
	}
	return distance
}
