package floodit

import (
	"fmt"
	"math"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// detectLines looks for a first line that could be a board. A line too long to
// be a row counts even when it is broken.
func detectLines(r *puzzle.Reader) bool {
	t, err := r.Token("")
	if err != nil || !allColours(t.Text[:min(len(t.Text), puzzle.MaxSide)]) {
		return false
	}
	if next, _ := r.Token(""); len(t.Text) == 4 && len(next.Text) == 1 {
		return false // a count and a side, though 1234 and 4 are squares too
	}
	side := squareRoot(len(t.Text))
	return len(t.Text) > 24 || side > 1 && side*side == len(t.Text) && hasDigit(t.Text)
}

func readLine(r *puzzle.Reader) (puzzle.Case, error) {
	row, err := r.Row("a board", 1)
	if err != nil {
		return nil, err
	}
	side := squareRoot(len(row.Text))
	if err := checkSize(r, row.Offset(0), side, side); err != nil {
		return nil, err
	}
	tiles := make([]byte, len(row.Text))
	if err := readTiles(r, row, tiles); err != nil {
		return nil, err
	}
	if side*side != len(tiles) {
		return nil, r.Errorf(row.Offset(len(tiles)), "a square board", "a line of %d tiles is not a square board: %d × %[2]d has %d, and %d × %[4]d has %d",
			len(tiles), side, side*side, side+1, (side+1)*(side+1))
	}
	return newBoard(side, side, tiles), nil
}

func writeLine(c puzzle.Case) (string, error) {
	b := c.(*Board)
	if b.width != b.height {
		return "", fmt.Errorf("a line holds only a square board, and this one is %d × %d", b.width, b.height)
	}
	return puzzle.FormatMoves(b.tiles) + "\n", nil
}

func squareRoot(n int) int { return int(math.Sqrt(float64(n))) }
