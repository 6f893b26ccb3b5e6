package slitherlink

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/internal/gameid"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// loopyGrids names Loopy's grids by their number.
var loopyGrids = [...]string{
	"Squares", "Triangular", "Honeycomb", "Snub-Square", "Cairo", "Great-Hexagonal", "Octagonal", "Kites", "Floret",
	"Dodecagonal", "Great-Dodecagonal", "Penrose (kite/dart)", "Penrose (rhombs)", "Great-Great-Dodecagonal",
	"Kagome", "Compass-Dodecagonal", "Hats", "Spectres",
}

// readID reads WxHt0:CELLS, where a digit is a clue and a to z are 1 to 26
// cells without one.
func readID(r *puzzle.Reader) (puzzle.Case, error) {
	id, err := gameid.Read(r)
	if err != nil {
		return nil, err
	}
	if err := checkSquareGrid(r, id.Parameters); err != nil {
		return nil, err
	}
	if err := checkSide(r, id.Offset, max(id.Width, id.Height)); err != nil {
		return nil, err
	}

	b, cells, size, i := blankBoard(id.Width, id.Height), id.Description, id.Width*id.Height, 0
	for at, c := range cells.Text {
		switch {
		case 'a' <= c && c <= 'z':
			i += int(c-'a') + 1
			continue
		case c < '0' || c > '4':
			return nil, r.Unexpected(cells.Offset+at, "a clue from 0 to 4 or a letter from a to z")
		case i < size:
			if err := b.putClue(r, cells.Offset+at, i, c); err != nil {
				return nil, err
			}
		}
		i++
	}
	if i != size {
		return nil, r.Errorf(cells.Offset+len(cells.Text), puzzle.Count(size, "cell"),
			"the ID has %s, and a board of %d × %d has %d", puzzle.Count(i, "cell"), id.Width, id.Height, size)
	}
	return b, nil
}

// checkSquareGrid checks the parameters: a grid and a difficulty, both optional.
func checkSquareGrid(r *puzzle.Reader, parameters puzzle.Token) error {
	grid, difficulty, rated := parameters.Cut("d")
	if rated && !slices.Contains([]string{"e", "n", "t", "h"}, string(difficulty.Text)) {
		return r.Unexpected(difficulty.Offset, "the difficulty e, n, t or h")
	}
	switch {
	case len(grid.Text) == 0:
		return nil
	case !bytes.HasPrefix(grid.Text, []byte("t")):
		return r.Unexpected(grid.Offset, "'t0' or ':'")
	}
	n, err := r.ParseNumber(grid.Slice(1, len(grid.Text)), "the grid's number", 0, 99, "grids")
	if err != nil || n == 0 {
		return err
	}
	name := string(grid.Text)
	if n < len(loopyGrids) {
		name = fmt.Sprintf("%s (t%d)", loopyGrids[n], n)
	}
	return r.Errorf(grid.Offset, "'t0'", "the ID is for Loopy's grid %s: only Squares (t0) is Slitherlink", name)
}

func writeID(c puzzle.Case) (string, error) {
	b := c.(*Board)
	if min(b.width, b.height) < 3 {
		return "", fmt.Errorf("a board in Loopy has at least 3 cells a side, and this one is %d × %d", b.height, b.width)
	}
	text := fmt.Appendf(nil, "%dx%dt0:", b.width, b.height)
	for i := 0; i < b.width*b.height; {
		if gap := b.gapAt(i, 26); gap > 0 {
			text, i = append(text, byte('a'+gap-1)), i+gap
		} else {
			text, i = append(text, *b.clueAt(i)), i+1
		}
	}
	return string(text) + "\n", nil
}
