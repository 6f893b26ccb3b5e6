package floodit

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// ReadCase reads a board: its side, then its rows.
func (Problem) ReadCase(r *puzzle.Reader) (puzzle.Case, error) {
	start := *r.Fork()
	width, height, err := readSize(r)
	if err != nil {
		return nil, err
	}
	c, err := readRows(r, width, height)
	if err != nil {
		return nil, cmp.Or(missingSide(&start, width), err)
	}
	return c, nil
}

// missingSide explains a board whose first row, such as 123, passed for its side.
func missingSide(r *puzzle.Reader, width int) error {
	side, _ := r.Token("")
	row, _ := r.Token("")
	if n := len(side.Text); n < 2 || n == width || len(row.Text) != n || !allColours(side.Text) || side.Text[1] == 'x' || !r.StartsLine(row.Offset) {
		return nil
	}
	return r.Errorf(side.Offset, "the board's side", "the board's side is missing: %s looks like its first row", side.Text)
}

func readSize(r *puzzle.Reader) (width, height int, err error) {
	const expected, unit = "the board's side", "cells a side"
	size, err := r.Token(expected)
	if err != nil {
		return 0, 0, err
	}
	if len(size.Text) > 3 && len(bytes.Trim(size.Text, "123456")) == 0 {
		return 0, 0, r.Errorf(size.Offset, expected, "%.20s is past the limit of %d %s: if it is a row of tiles, a side is missing or the board above has too many rows",
			size.Text, puzzle.MaxSide, unit)
	}
	across, down, oblong := size.Cut("x")
	if !oblong {
		down = across
	}
	if width, err = r.ParseNumber(across, expected, 1, puzzle.MaxSide, unit); err != nil {
		return 0, 0, err
	}
	if height, err = r.ParseNumber(down, expected, 1, puzzle.MaxSide, unit); err != nil {
		return 0, 0, err
	}
	return width, height, checkSize(r, size.Offset, width, height)
}

// checkSize holds a board's size to the archive's limit and the contest's.
func checkSize(r *puzzle.Reader, offset, width, height int) error {
	side := max(width, height)
	if side > puzzle.MaxSide {
		return r.Errorf(offset, "a smaller board", "%d is past the limit of %d cells a side", side, puzzle.MaxSide)
	}
	if width != height {
		if err := r.Beyond(offset, "only square boards", fmt.Sprintf("a board of %d × %d", width, height)); err != nil {
			return err
		}
	}
	if side > contestSide {
		return r.Beyond(offset, fmt.Sprint("a side of at most ", contestSide), fmt.Sprint("a side of ", side))
	}
	return nil
}

func readRows(r *puzzle.Reader, width, height int) (puzzle.Case, error) {
	tiles := r.Alloc(width * height)
	if length, ok := readUsualRows(r.Rest(), width, tiles); ok {
		r.Skip(length)
		return &Board{width: width, height: height, tiles: tiles, colours: contestColours}, nil
	}
	for colours := range slices.Chunk(tiles, width) {
		row, err := r.Row("a row of tiles", width)
		if err == nil {
			err = readTiles(r, row, colours)
		}
		if err != nil {
			return nil, err
		}
	}
	return newBoard(width, height, tiles), nil
}

// readUsualRows reads rows that are each between two line feeds and pass
// [readUsualRow]. It returns their length, without the last line feed.
func readUsualRows(text []byte, width int, tiles []byte) (length int, ok bool) {
	for ; len(tiles) > 0; tiles = tiles[width:] {
		end := length + 1 + width
		if end >= len(text) || text[length] != '\n' || !readUsualRow(text[length+1:end], tiles[:width]) {
			return 0, false
		}
		length = end
	}
	return length, text[length] == '\n'
}

// readUsualRow is a quicker [readTiles], which takes eight tiles at a time. It
// reports false unless the row is that long, fits, and has only the contest's colours.
func readUsualRow(names, tiles []byte) bool {
	if len(names) != len(tiles) || len(names) < 8 {
		return false
	}
	const each = 0x0101010101010101
	var others uint64
	for i := 0; i < len(names); i += 8 {
		at := min(i, len(names)-8)
		colours := binary.LittleEndian.Uint64(names[at:]) ^ '0'*each
		// Only 1 to 6 are below 8 together with the numbers before and after them.
		others |= (colours | (colours - each) | (colours + each)) &^ (7 * each)
		binary.LittleEndian.PutUint64(tiles[at:], colours)
	}
	return others == 0
}

// readTiles fills tiles with the colours of a row, which must have as many.
func readTiles(r *puzzle.Reader, row puzzle.Row, tiles []byte) error {
	beyond := -1 // the index of the first colour that the contest lacks
	for i, name := range row.Text {
		colour := name - '0'
		if colour-1 >= contestColours {
			switch colour = puzzle.ColourOf(name); {
			case name == '0':
				return r.Errorf(row.Offset(i), "a colour", "there is no colour 0: colours start at 1")
			case colour == 0:
				return r.Unexpected(row.Offset(i), "a colour")
			case beyond < 0:
				beyond = i
			}
		}
		if i < len(tiles) {
			tiles[i] = colour
		}
	}
	if err := r.CheckLength(row, len(tiles), "tile"); err != nil || beyond < 0 {
		return err
	}
	return beyondColours(r, row.Offset(beyond), tiles[beyond])
}

func beyondColours(r *puzzle.Reader, offset int, colour byte) error {
	return r.Beyond(offset, "colours 1 to 6", "colour "+string(puzzle.ColourName(colour)))
}
