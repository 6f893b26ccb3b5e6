package floodit

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/contestarchive/contest-archive/solvers/internal/textline"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The format grid is how courses and papers keep boards. A board stands under a
// header, ROWS COLS or ROWS COLS COLOURS, or else is a square between blank lines.
// Its colours are numbers between spaces, or single characters side by side.

func detectGrid(r *puzzle.Reader) bool {
	if isSquare(r.Fork()) {
		return true
	}
	header, _ := textline.Next(r)
	row, ok := textline.Next(r)
	return isHeader(header) && ok && textline.Number(row.Words[0]) >= 0
}

func isHeader(line textline.Line) bool {
	return (len(line.Words) == 2 || len(line.Words) == 3) &&
		!slices.ContainsFunc(line.Words, func(word puzzle.Token) bool { return textline.Number(word) < 1 })
}

// isSquare reports whether the lines up to the next blank one are as many as their
// cells, and are no words.
func isSquare(r *puzzle.Reader) bool {
	first, _ := textline.Next(r)
	side, digits := len(first.Cells()), hasDigit(first.Text)
	if side < 2 || side > puzzle.MaxSide || !allColours(first.Words[0].Text) {
		return false
	}
	for range side - 1 {
		row, ok := textline.Next(r)
		if !ok || row.AfterBlank || len(row.Cells()) != side {
			return false
		}
		digits = digits || hasDigit(row.Text)
	}
	next, more := textline.Next(r)
	return digits && (!more || next.AfterBlank)
}

func readGrid(r *puzzle.Reader) (puzzle.Case, error) {
	defer textline.SkipComments(r)
	if first, _ := textline.Peek(r); !isHeader(first) {
		return readBlock(r)
	}
	// The first row of a small square looks like a header.
	if isSquare(r.Fork()) {
		if _, err := readUnderHeader(r.Fork()); err != nil {
			return readBlock(r)
		}
	}
	return readUnderHeader(r)
}

// readBlock reads the rows up to a blank line. Among several boards, one that is
// not square has lost a row.
func readBlock(r *puzzle.Reader) (puzzle.Case, error) {
	first, err := textline.Need(r, "a row of tiles")
	if err != nil {
		return nil, err
	}
	cells := first.Cells()
	width, height := len(cells), 1
	for ; max(width, height) <= puzzle.MaxSide; height++ {
		if row, ok := textline.Peek(r); !ok || row.AfterBlank {
			break
		}
		row, _ := textline.Next(r)
		if err := textline.CheckRow(r, row, row.Cells(), width, "tile", ""); err != nil {
			return nil, err
		}
		cells = append(cells, row.Cells()...)
	}
	if err := checkSize(r, first.Offset, width, height); err != nil {
		return nil, err
	}
	_, more := textline.Peek(r)
	if width != height && (more || first.AfterBlank && hasDigit(first.Above) || min(width, height) == 1) {
		return nil, r.Errorf(first.Offset, "a square board", "this board has %s of %s: one that is not square needs a line ROWS COLS above it",
			puzzle.Count(height, "row"), puzzle.Count(width, "tile"))
	}
	return boardOf(r, width, cells, 1, puzzle.MaxColours)
}

// boardOf makes a board of cells whose colours run from lowest, 0 or 1.
func boardOf(r *puzzle.Reader, width int, cells []puzzle.Token, lowest, colours int) (puzzle.Case, error) {
	tiles := make([]byte, len(cells))
	for i, cell := range cells {
		colour := textline.Number(cell)
		if colour < 0 && len(cell.Text) == 1 && puzzle.ColourOf(cell.Text[0]) > 0 {
			colour = int(puzzle.ColourOf(cell.Text[0]))
		}
		switch {
		case colour < 0 && len(cell.Text) == 1:
			return nil, r.Unexpected(cell.Offset, "a colour")
		case colour < 0:
			return nil, r.Errorf(cell.Offset, "a colour", "a colour expected, found %.20q", cell.Text)
		case colour < lowest:
			return nil, r.Errorf(cell.Offset, "a colour", "there is no colour 0: colours start at 1, except under a header ROWS COLS COLOURS")
		case colour-lowest >= puzzle.MaxColours:
			return nil, r.Errorf(cell.Offset, "a colour", "%.20s is past the limit of %d colours", cell.Text, puzzle.MaxColours)
		case colour-lowest >= colours:
			return nil, r.Errorf(cell.Offset, "a colour", "this is colour %d, and the header says that there are %d", colour, colours)
		}
		tiles[i] = byte(colour - lowest + 1)
	}
	if i := slices.IndexFunc(tiles, func(colour byte) bool { return colour > contestColours }); i >= 0 {
		if err := beyondColours(r, cells[i].Offset, tiles[i]); err != nil {
			return nil, err
		}
	}
	return newBoard(width, len(tiles)/width, tiles), nil
}

func writeGrid(c puzzle.Case) (string, error) {
	b := c.(*Board)
	text := fmt.Appendf(nil, "%d %d %d", b.height, b.width, b.colours)
	for row := range slices.Chunk(b.tiles, b.width) {
		separator := byte('\n')
		for _, colour := range row {
			text, separator = strconv.AppendInt(append(text, separator), int64(colour), 10), ' '
		}
	}
	return string(text) + "\n", nil
}
