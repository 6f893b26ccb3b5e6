package slitherlink

// cellIndex returns the index in the grid of a cell, counted from 0.
func (b *Board) cellIndex(row, column int) int { return (2*row+1)*b.stride() + 2*column + 1 }

// eachCell yields the index in the grid of every cell.
func (b *Board) eachCell(yield func(int) bool) {
	for i := range b.width * b.height {
		if !yield(b.cellIndex(i/b.width, i%b.width)) {
			return
		}
	}
}

// trueClue returns the clue that a cell's sides meet. The contest has no 4.
func (b *Board) trueClue(cell int) byte { return "0123?"[b.around(cell/b.stride(), cell%b.stride())] }

// flipSides rubs out a cell's drawn sides and draws the others, on a board that
// is not yet shared. That moves the cell to the other side of a loop.
func (b *Board) flipSides(cell int) {
	for _, side := range [...]int{cell - 1, cell + 1, cell - b.stride(), cell + b.stride()} {
		if b.drawn(side) {
			b.grid[side] = blank
		} else {
			b.draw(side)
		}
	}
}
