package slitherlink

import (
	"bytes"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// detectBare looks for a row of dots, at the start or after a size.
func detectBare(r *puzzle.Reader) bool {
	if hasSize(r.Fork()) {
		return true
	}
	row, err := r.Row("", 0)
	return err == nil && isRowOfDots(row)
}

func isRowOfDots(row puzzle.Row) bool {
	return len(row.Text) >= 3 && row.Text[0] == dot && row.Text[2] == dot && row.Text[1] != dot
}

// hasSize reports whether a board starts with its size, not with a row.
func hasSize(r *puzzle.Reader) bool {
	for range 2 {
		if _, _, err := readSide(r, ""); err != nil {
			return false
		}
	}
	row, err := r.Row("", 0)
	return err == nil && isRowOfDots(row)
}

// readBare takes the width from the first row, and the height from the rows.
func readBare(r *puzzle.Reader) (puzzle.Case, error) {
	if hasSize(r.Fork()) {
		return Problem{}.ReadCase(r)
	}
	ahead := r.Fork()
	first, err := ahead.Row("a row of the board", 0)
	if err != nil {
		return nil, err
	}
	start, width, rows := first.Offset(0), max(1, len(first.Text)/2), 1
	for ; rows <= 2*puzzle.MaxSide+1 && ahead.More(); rows++ {
		// Rows of dots and of cells take turns, so anything else ends the board.
		row, err := ahead.Row("", 2*width+1)
		if err == nil && rows%2 == 1 && len(row.Text) != 2*width+1 && !bytes.ContainsAny(row.Text, "|.") {
			break
		}
	}
	height := max(1, rows/2)
	if err := checkSide(r, start, max(width, height)); err != nil {
		return nil, err
	}
	b, err := readRows(r, width, height)
	if err != nil {
		return nil, err
	}
	return b, nil
}

func writeBare(c puzzle.Case) (string, error) {
	_, rows, _ := strings.Cut(c.String(), "\n")
	return rows, nil
}
