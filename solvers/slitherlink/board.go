// Package slitherlink verifies and solves Slitherlink.
//
// A board is a grid of cells, some with a clue, and segments drawn between the
// dots at their corners. It is valid when the segments form exactly one loop
// that never crosses or touches itself, and each clue counts the drawn sides of
// its cell.
package slitherlink

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The contest's limits.
const (
	contestCases = 100
	contestSide  = 20
)

// The characters of the contest's format, besides the clues' digits.
const (
	dot        = '#'
	horizontal = '-'
	vertical   = '|'
	blank      = '.'
	noClue     = '?'
)

// A Board is clues and a drawing. It never changes.
type Board struct {
	width, height int // in cells
	// grid holds the contest's 2×height+1 rows of 2×width+1 characters. Dots
	// have an even row and column, cells an odd row and column, and segments one
	// of each, so a place's neighbours are one step away in the grid.
	grid []byte
}

// blankBoard returns a board with no clue and no segment, to be filled in
// before it is shared.
func blankBoard(width, height int) *Board {
	dots := append(bytes.Repeat([]byte{dot, blank}, width), dot)
	cells := append(bytes.Repeat([]byte{blank, noClue}, width), blank)
	grid := bytes.Repeat(slices.Concat(dots, cells), height+1)
	return &Board{width, height, grid[:len(grid)-len(cells)]}
}

// stride is the length of a row of the grid.
func (b *Board) stride() int { return 2*b.width + 1 }

// drawn reports whether a segment is drawn at an index of the grid.
func (b *Board) drawn(i int) bool { return b.grid[i] == horizontal || b.grid[i] == vertical }

// place names an index of the grid.
func (b *Board) place(i int) puzzle.Place {
	row, column := i/b.stride(), i%b.stride()
	part := [2][2]puzzle.Part{{puzzle.Dot, puzzle.Horizontal}, {puzzle.Vertical, puzzle.Cell}}[row%2][column%2]
	return puzzle.Place{Part: part, Row: row/2 + 1, Column: column/2 + 1}
}

// segmentAt returns the index of a segment in the grid.
func (b *Board) segmentAt(p puzzle.Place) (int, error) {
	switch {
	case p.Row < 1 || p.Column < 1:
	case p.Part == puzzle.Horizontal && p.Row <= b.height+1 && p.Column <= b.width:
		return (2*p.Row-2)*b.stride() + 2*p.Column - 1, nil
	case p.Part == puzzle.Vertical && p.Row <= b.height && p.Column <= b.width+1:
		return (2*p.Row-1)*b.stride() + 2*p.Column - 2, nil
	}
	return 0, fmt.Errorf("%v is not a segment of this board", p)
}

// draw draws the segment at an index of a board that is not yet shared.
func (b *Board) draw(i int) {
	b.grid[i] = [2]byte{horizontal, vertical}[i/b.stride()%2]
}

// clues returns a copy of the board with no segment drawn.
func (b *Board) clues() *Board {
	bare := &Board{b.width, b.height, slices.Clone(b.grid)}
	for i := 1; i < len(bare.grid); i += 2 { // the stride is odd, so segments have the odd indexes
		bare.grid[i] = blank
	}
	return bare
}

// Sketch returns the same clues with these segments drawn, and no others.
func (b *Board) Sketch(segments []puzzle.Place) (puzzle.Case, error) {
	sketch := b.clues()
	for _, segment := range segments {
		i, err := b.segmentAt(segment)
		if err != nil {
			return nil, err
		}
		sketch.draw(i)
	}
	return sketch, nil
}

// String returns the board in the contest's format.
func (b *Board) String() string {
	text := fmt.Appendf(make([]byte, 0, len(b.grid)+2*b.height+10), "%d %d\n", b.height, b.width)
	for row := range slices.Chunk(b.grid, b.stride()) {
		text = append(append(text, row...), '\n')
	}
	return string(text)
}

// Draw returns the clues and the segments.
func (b *Board) Draw() puzzle.Picture {
	picture := puzzle.Picture{Width: b.width, Height: b.height, Labels: make([]byte, b.width*b.height)}
	for i := range picture.Labels {
		if c := *b.clueAt(i); c != noClue {
			picture.Labels[i] = c
		}
	}
	for _, line := range b.lines() {
		picture.Lines = append(picture.Lines, b.places(line.segments))
	}
	return picture
}

func (b *Board) places(indexes []int) []puzzle.Place {
	places := make([]puzzle.Place, len(indexes))
	for n, i := range indexes {
		places[n] = b.place(i)
	}
	return places
}
