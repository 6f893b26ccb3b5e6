package slitherlink

import (
	"bytes"
	"fmt"
	"math"
	"unicode"

	"github.com/contestarchive/contest-archive/solvers/internal/textline"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The format clues is a puzzle as its bare clues: a row a line, or all on one, with
// or without a header. Without one, a puzzle ends at a blank line, and one that
// stands on one line is square.

func detectClues(r *puzzle.Reader) bool {
	ahead := r.Fork()
	for range 3 {
		if line, ok := textline.Next(ahead); ok && line.Text[0] == dot {
			return false // a drawn board
		}
	}
	if _, ok := readClueHeader(r.Fork()); ok {
		return true
	}
	first, ok := textline.Next(r)
	if !ok {
		return false
	}
	if hasRuns(first) {
		return isRunString(first.Text)
	}
	if !isClueRow(first.Text) || len(first.Cells()) < 2 {
		return false
	}
	second, more := textline.Next(r)
	// A line of digits alone is too like a number.
	return more && looksLikeRow(second) || sideOf(len(first.Cells())) > 2 && bytes.ContainsAny(first.Text, emptyMarks)
}

// looksLikeRow allows for slips, so that the reader can point at them.
func looksLikeRow(line textline.Line) bool {
	cells, good := line.Cells(), 0
	for _, cell := range cells {
		if isClueRow(cell.Text) {
			good++
		}
	}
	return 2*good > len(cells)
}

func readClues(r *puzzle.Reader) (puzzle.Case, error) {
	defer textline.SkipComments(r)
	if _, ok := readClueHeader(r.Fork()); ok {
		return readCluesUnderHeader(r)
	}
	first, err := textline.Need(r, "a row of clues")
	if err != nil {
		return nil, err
	}
	cells := cellsOf(first)
	width, side := len(cells), sideOf(len(cells))
	if side > 1 && (hasRuns(first) || isBelowAnother(first)) {
		return boardOfClues(r, side, side, cells)
	}
	// A line with a square number of cells is a row if it starts a board of a usual shape.
	height := 1 + countRows(r.Fork(), first)
	if side > 1 && (height == 1 || max(width, height) > puzzle.MaxSide || width > 9 && 2*height < width) {
		if height > 1 {
			r.Notef("Read each line of %d cells as a puzzle. If the lines are the rows of one, put a line ROWS COLS above them.", width)
		}
		return boardOfClues(r, side, side, cells)
	}
	if height == 1 || hasRuns(first) {
		return nil, r.Errorf(first.End(), "a square puzzle", "a line of %s is not a square puzzle: put a line ROWS COLS above it", puzzle.Count(width, "cell"))
	}
	if err := checkSide(r, first.Offset, max(width, height)); err != nil {
		return nil, err
	}
	if cells, err = readClueRows(r, cells, width, height); err != nil {
		return nil, err
	}
	return boardOfClues(r, width, height, cells)
}

// countRows counts the lines below first that belong with it: those up to a blank
// line or, if every row has a blank line after it, all of them.
func countRows(r *puzzle.Reader, first textline.Line) int {
	rows, doubleSpaced := 0, false
	for ; rows <= puzzle.MaxSide; rows++ {
		line, ok := textline.Next(r)
		if rows == 0 {
			doubleSpaced = line.AfterBlank
		}
		if !ok || line.AfterBlank != doubleSpaced {
			break
		}
	}
	// Puzzles on one line may stand between blank lines too.
	if width := len(first.Cells()); doubleSpaced && sideOf(width) > 1 && (rows+1 != width || isClueRow(first.Above)) {
		return 0
	}
	return rows
}

// isBelowAnother reports whether a line directly follows a line of clues, other than
// dashes under a title. Rows are read together, so both lines are whole puzzles.
func isBelowAnother(line textline.Line) bool {
	return !line.AfterBlank && isClueRow(line.Above) && len(bytes.Trim(line.Above, "-_* ")) > 0
}

// sideOf returns the side of a square of so many cells, or 0.
func sideOf(cells int) int {
	if side := int(math.Sqrt(float64(cells))); side*side == cells {
		return side
	}
	return 0
}

// readClueRows adds rows to cells until they fill the board.
func readClueRows(r *puzzle.Reader, cells []puzzle.Token, width, height int) ([]puzzle.Token, error) {
	for len(cells) < width*height {
		line, err := textline.Need(r, "a row of clues")
		if err != nil {
			return nil, err
		}
		row, advice := line.Cells(), ""
		if i := bytes.IndexFunc(line.Text, func(c rune) bool { return c > unicode.MaxASCII }); i >= 0 {
			return nil, r.Unexpected(line.Offset+i, clueExpected)
		}
		if len(row) < width {
			advice = ": write '.' for each cell without a clue"
		}
		if err := textline.CheckRow(r, line, row, width, "cell", advice); err != nil {
			return nil, err
		}
		cells = append(cells, row...)
	}
	return cells, nil
}

func writeClues(c puzzle.Case) (string, error) {
	b := c.(*Board)
	text := fmt.Appendf(nil, "%d %d", b.height, b.width)
	for i := range b.width * b.height {
		separator, clue := byte(' '), *b.clueAt(i)
		if i%b.width == 0 {
			separator = '\n'
		}
		if clue == noClue {
			clue = '.'
		}
		text = append(text, separator, clue)
	}
	return string(text) + "\n", nil
}
