package floodit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/internal/gameid"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// tathamColours is how many colours Flood has. It counts them from 0.
const tathamColours = 10

// readID reads WxH:CELLS,LIMIT. The limit is the game's allowance of moves,
// which says nothing about the board.
func readID(r *puzzle.Reader) (puzzle.Case, error) {
	id, err := gameid.Read(r)
	if err != nil {
		return nil, err
	}
	if err := r.Only(id.Parameters, "cm0123456789", "':'"); err != nil {
		return nil, err
	}
	if err := checkSize(r, id.Offset, id.Width, id.Height); err != nil {
		return nil, err
	}

	cells, limit, _ := id.Description.Cut(",")
	if err := r.Only(cells, "0123456789", "a colour from 0 to 9"); err != nil {
		return nil, err
	}
	if size := id.Width * id.Height; len(cells.Text) != size {
		return nil, r.Errorf(cells.Offset+min(len(cells.Text), size), puzzle.Count(size, "tile"),
			"the ID has %s, and a board of %d × %d has %d", puzzle.Count(len(cells.Text), "tile"), id.Width, id.Height, size)
	}
	if ahead := r.Fork(); len(limit.Text) == 0 && !gameid.Detect(r.Fork()) {
		// A spreadsheet puts the limit in a cell of its own.
		if next, err := ahead.Token(""); err == nil && !r.StartsLine(next.Offset) {
			limit, _ = r.Token("")
		}
	}
	if err := r.Only(limit, "0123456789", "the limit on moves"); err != nil {
		return nil, err
	}

	tiles := make([]byte, len(cells.Text))
	for i, digit := range cells.Text {
		tiles[i] = digit - '0' + 1
	}
	if i := slices.IndexFunc(tiles, func(colour byte) bool { return colour > contestColours }); i >= 0 {
		if err := beyondColours(r, cells.Offset+i, tiles[i]); err != nil {
			return nil, err
		}
	}
	return newBoard(id.Width, id.Height, tiles), nil
}

// writeID allows as many moves as the greedy game takes.
func writeID(c puzzle.Case) (string, error) {
	b := c.(*Board)
	switch {
	case len(b.tiles) == 1:
		return "", errors.New("a game ID needs at least two tiles")
	case b.colours > tathamColours:
		return "", fmt.Errorf("a game ID holds %d colours, and this board has colour %c", tathamColours, puzzle.ColourName(byte(b.colours)))
	}
	text := fmt.Appendf(nil, "%dx%d:", b.width, b.height)
	for _, colour := range b.tiles {
		text = append(text, '0'+colour-1)
	}
	return fmt.Sprintf("%s,%d\n", text, len(b.Greedy())), nil
}
