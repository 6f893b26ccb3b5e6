package floodit

import (
	"slices"

	"github.com/contestarchive/contest-archive/solvers/internal/textline"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// readUnderHeader reads a board of the format grid: the header, perhaps a starting
// tile, the colours, and perhaps the length of the best game.
func readUnderHeader(r *puzzle.Reader) (puzzle.Case, error) {
	header, _ := textline.Next(r) // the caller has seen it
	height, width, colours := textline.Number(header.Words[0]), textline.Number(header.Words[1]), puzzle.MaxColours
	if len(header.Words) == 3 {
		colours = textline.Number(header.Words[2])
	}
	if err := checkSize(r, header.Offset, width, height); err != nil {
		return nil, err
	}
	hasStart, err := readStart(r, width, height)
	if err != nil {
		return nil, err
	}
	cells, err := readCells(r, width, height)
	if err != nil {
		return nil, err
	}

	// A 0 is a slip, unless the file is of a kind that counts from it.
	has := func(n int) bool {
		return slices.ContainsFunc(cells, func(cell puzzle.Token) bool { return textline.Number(cell) == n })
	}
	lowest := 1
	if has(0) && (hasStart || len(header.Words) == 3 && !has(colours)) {
		lowest = 0
		r.Notef("The file counts colours from 0, so each was raised by one.")
	}
	board, err := boardOf(r, width, cells, lowest, colours)
	if err != nil {
		return nil, err
	}

	if next, _ := textline.Peek(r); len(next.Words) == 1 && isOptimum(r, next.Words[0], len(cells)) {
		textline.Next(r)
	}
	if next, more := textline.Peek(r); more && !isHeader(next) {
		return nil, r.Errorf(next.Offset, "the end of the input", "the header says %s, and more follows them", puzzle.Count(height, "row"))
	}
	return board, nil
}

// readStart reads a line "0 0" that names the top-left tile as the start, and
// refuses one that names another.
func readStart(r *puzzle.Reader, width, height int) (found bool, err error) {
	ahead := r.Fork()
	line, _ := textline.Next(ahead)
	if len(line.Words) != 2 {
		return false, nil
	}
	row, column := textline.Number(line.Words[0]), textline.Number(line.Words[1])
	if row == 0 && column == 0 && width != 2 {
		textline.Next(r)
		r.Notef("Left out the line “0 0”, which says that the game starts at the top-left tile.")
		return true, nil
	}
	if row < 0 || column < 0 || width == 2 || width*height <= 2 {
		return false, nil
	}
	if _, err := readCells(ahead, width, height); err != nil {
		return false, nil //nolint:nilerr // the line is a short row, which the caller will report
	}
	return false, r.Errorf(line.Offset, "a row of tiles",
		"this line names a starting tile, and the contest's game starts at the top left: delete the line to play from there")
}

// readCells reads a board's cells, a row a line or all on one.
func readCells(r *puzzle.Reader, width, height int) ([]puzzle.Token, error) {
	var cells []puzzle.Token
	for size := width * height; len(cells) < size; {
		line, err := textline.Need(r, "a row of tiles")
		if err != nil {
			return nil, err
		}
		row, advice := line.Cells(), ""
		if width == 1 {
			row = line.Words // 12 is one colour
		}
		if cells == nil {
			switch {
			case len(row) == size, len(line.Words) == size+1 && height > 1 && isOptimum(r, row[size], size):
				return row[:size], nil
			case len(row) == height:
				advice = ": the header gives the rows first"
			case len(row) > 2*width:
				advice = ", or " + puzzle.Count(size, "tile") + " on one line"
			}
		}
		if err := textline.CheckRow(r, line, row, width, "tile", advice); err != nil {
			return nil, err
		}
		cells = append(cells, row...)
	}
	return cells, nil
}

// isOptimum reports whether a word after a board can be the length of its best
// game, and notes that it is left out.
func isOptimum(r *puzzle.Reader, word puzzle.Token, tiles int) bool {
	moves := textline.Number(word)
	if moves < 0 || moves > tiles {
		return false
	}
	r.Notef("Left out the number after the board, %d, which gives the length of its best game.", moves)
	return true
}
