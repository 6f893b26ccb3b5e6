package floodit

import (
	"iter"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Smaller yields boards with fewer tiles, then boards with lower colours. A
// square stays a square.
func (b *Board) Smaller() iter.Seq[puzzle.Case] {
	return func(yield func(puzzle.Case) bool) {
		for _, smaller := range []iter.Seq[*Board]{b.cuts, b.recolourings} {
			for board := range smaller {
				if !yield(board) {
					return
				}
			}
		}
	}
}

// cuts yields the board without some rows and as many columns.
func (b *Board) cuts(yield func(*Board) bool) {
	side := min(b.width, b.height)
	for n := side / 2; n > 0; n /= 2 {
		for at := side - n; at >= 0; at -= n {
			if !yield(b.without(at, at, n)) {
				return
			}
		}
	}
	// There are side² other pairs, and each costs a run of someone's program.
	const affordable = 6
	for i := 0; side <= affordable && i < side*side; i++ {
		if row, column := i/side, i%side; row != column && !yield(b.without(row, column, 1)) {
			return
		}
	}
}

// without drops n rows from row, and n columns from column.
func (b *Board) without(row, column, n int) *Board {
	var tiles []byte
	for i, colour := range b.tiles {
		if r, c := i/b.width-row, i%b.width-column; (r < 0 || r >= n) && (c < 0 || c >= n) {
			tiles = append(tiles, colour)
		}
	}
	return newBoard(b.width-n, b.height-n, tiles)
}

// recolourings yields the board with a lower colour in place of a whole colour,
// of a run of tiles, or of one tile.
func (b *Board) recolourings(yield func(*Board) bool) {
	lower := func(from, to int, change func(colour byte) byte) bool {
		tiles := slices.Clone(b.tiles)
		for i := from; i < min(to, len(tiles)); i++ {
			tiles[i] = min(tiles[i], change(tiles[i]))
		}
		return slices.Equal(tiles, b.tiles) || yield(newBoard(b.width, b.height, tiles))
	}
	for high := byte(b.colours); high > 1; high-- {
		for low := byte(1); low < high; low++ {
			merge := func(colour byte) byte {
				if colour == high {
					return low
				}
				return colour
			}
			if !lower(0, len(b.tiles), merge) {
				return
			}
		}
	}
	for n := len(b.tiles) / 2; n > 1; n /= 2 {
		for at := 0; at < len(b.tiles); at += n {
			if !lower(at, at+n, func(byte) byte { return 1 }) {
				return
			}
		}
	}
	for at, high := range b.tiles {
		for low := byte(1); low < high; low++ {
			if !lower(at, at+1, func(byte) byte { return low }) {
				return
			}
		}
	}
}
