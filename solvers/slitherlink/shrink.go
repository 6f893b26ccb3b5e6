package slitherlink

import (
	"iter"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Smaller yields boards with fewer cells, then with fewer clues, then with a
// simpler drawing. A clue that held still holds, so a cut seldom adds a fault.
func (b *Board) Smaller() iter.Seq[puzzle.Case] {
	return func(yield func(puzzle.Case) bool) {
		for _, smaller := range []iter.Seq[*Board]{b.cuts, b.fewerClues, b.simplerDrawings} {
			for board := range smaller {
				if !yield(board) {
					return
				}
			}
		}
	}
}

// cuts yields the board without some rows of cells, or some columns.
func (b *Board) cuts(yield func(*Board) bool) {
	for n := max(b.width, b.height) / 2; n > 0; n /= 2 {
		// A cut starts on a row of dots or of cells, to keep either's segments.
		for at := 0; n < b.height && at+2*n <= 2*b.height+1; at += 2*n - 1 {
			if !yield(b.without(at, n, 0, 0)) {
				return
			}
		}
		for at := 0; n < b.width && at+2*n <= b.stride(); at += 2*n - 1 {
			if !yield(b.without(0, 0, at, n)) {
				return
			}
		}
	}
}

// without drops rows and columns of cells, from a row and a column of the grid.
func (b *Board) without(row, rows, column, columns int) *Board {
	cut := &Board{width: b.width - columns, height: b.height - rows}
	var origins []int
	for i, c := range b.grid {
		if y, x := i/b.stride()-row, i%b.stride()-column; (y < 0 || y >= 2*rows) && (x < 0 || x >= 2*columns) {
			cut.grid, origins = append(cut.grid, c), append(origins, i)
		}
	}
	cut.mendClues(b, func(cell int) int { return origins[cell] })
	return cut
}

// mendClues rewrites the clues that held on the board that b was made from.
func (b *Board) mendClues(from *Board, origin func(cell int) int) {
	for cell := range b.eachCell {
		if b.grid[cell] != noClue && b.grid[cell] == from.trueClue(origin(cell)) {
			b.grid[cell] = b.trueClue(cell)
		}
	}
}

func (b *Board) fewerClues(yield func(*Board) bool) {
	var clues []int
	for cell := range b.eachCell {
		if b.grid[cell] != noClue {
			clues = append(clues, cell)
		}
	}
	for n := len(clues); n > 0; n /= 2 {
		for cells := range slices.Chunk(clues, n) {
			if !yield(b.overwritten(cells, noClue)) {
				return
			}
		}
	}
}

// simplerDrawings yields the board without a whole line, with a line pulled
// across one cell, or without one segment.
func (b *Board) simplerDrawings(yield func(*Board) bool) {
	offer := func(simpler *Board) bool {
		simpler.mendClues(b, func(cell int) int { return cell })
		return yield(simpler)
	}
	lines := b.lines()
	for _, line := range lines {
		if !offer(b.overwritten(line.segments, blank)) {
			return
		}
	}
	for cell := range b.eachCell {
		// With two sides drawn the length stays, so the line may only move up.
		sides := b.around(cell/b.stride(), cell%b.stride())
		if sides > 2 || sides == 2 && b.drawn(cell+b.stride()) && !b.drawn(cell-b.stride()) {
			pulled := b.overwritten(nil, blank)
			if pulled.flipSides(cell); !offer(pulled) {
				return
			}
		}
	}
	for _, line := range lines {
		for segment := range slices.Chunk(line.segments, 1) {
			if !offer(b.overwritten(segment, blank)) {
				return
			}
		}
	}
}

// overwritten returns a copy of the board with a character at these indexes.
func (b *Board) overwritten(indexes []int, c byte) *Board {
	changed := &Board{b.width, b.height, slices.Clone(b.grid)}
	for _, i := range indexes {
		changed.grid[i] = c
	}
	return changed
}
