package floodit

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/internal/gameid"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Formats returns the ways to write a board besides the contest's.
func (Problem) Formats() []puzzle.Format {
	return []puzzle.Format{
		{Name: "bare", Title: "one board without its header", Single: true, Detect: detectBare, Read: readBare, Write: writeBare},
		{Name: "lines", Title: "one board a line", Detect: detectLines, Read: readLine, Write: writeLine},
		{Name: "tatham", Title: "game ID of Simon Tatham's Flood", Detect: gameid.Detect, Read: readID, Write: writeID},
	}
}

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

// allColours lets 0 pass, so that the reader can say what is wrong with it.
func allColours(text []byte) bool {
	for _, name := range text {
		if name != '0' && puzzle.ColourOf(name) == 0 {
			return false
		}
	}
	return true
}

// hasDigit tells tiles from a word, since letters are colours too.
func hasDigit(text []byte) bool { return bytes.ContainsAny(text, "0123456789") }
