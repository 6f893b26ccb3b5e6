package floodit

import (
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// detectBare looks for two rows of one length, or a size and a row that fits.
// A single tile is too little to tell from the start of a contest input.
func detectBare(r *puzzle.Reader) bool {
	if hasSize(r.Fork()) {
		return true
	}
	first, err := r.Row("", 0)
	if err != nil || !allColours(first.Text) {
		return false
	}
	width, matched, digits := len(first.Text), false, hasDigit(first.Text)
	for range min(width, puzzle.MaxSide) - 1 {
		row, err := r.Row("", 0)
		if err != nil {
			break
		}
		if len(row.Text) == width {
			matched, digits = true, digits || hasDigit(row.Text)
		}
	}
	return matched && digits
}

// hasSize reports whether a board starts with its size, not with a row.
func hasSize(r *puzzle.Reader) bool {
	width, height, err := readSize(r)
	if err != nil || width*height == 1 {
		return false
	}
	row, err := r.Row("", 0)
	return err == nil && len(row.Text) == width && (r.StartsLine(row.Offset(0)) || !r.Layout().Spaced)
}

// readBare takes a board with no size line to be square.
func readBare(r *puzzle.Reader) (puzzle.Case, error) {
	if hasSize(r.Fork()) {
		return Problem{}.ReadCase(r)
	}
	first, err := r.Fork().Row("a row of tiles", 0)
	if err != nil {
		return nil, err
	}
	side := len(first.Text)
	if err := checkSize(r, first.Offset(0), side, side); err != nil {
		return nil, err
	}
	return readRows(r, side, side)
}

func writeBare(c puzzle.Case) (string, error) {
	b := c.(*Board)
	text := b.String()
	_, rows, _ := strings.Cut(text, "\n")
	// A first row such as 3x3 would pass for a size.
	if b.width != b.height || hasSize(puzzle.NewReader([]byte(rows))) {
		return text, nil
	}
	return rows, nil
}
