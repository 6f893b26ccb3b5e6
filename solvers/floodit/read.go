package floodit

import (
	"bytes"
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// ReadCase reads a board: its side, then its rows.
func (Problem) ReadCase(r *puzzle.Reader) (puzzle.Case, error) {
	width, height, err := readSize(r)
	if err != nil {
		return nil, err
	}
	tiles := make([]byte, 0, width*height)
	for range height {
		if tiles, err = readRow(r, width, tiles); err != nil {
			return nil, err
		}
	}
	return newBoard(width, height, tiles), nil
}

func readSize(r *puzzle.Reader) (width, height int, err error) {
	const expected, unit = "the board's side", "cells a side"
	size, err := r.Token(expected)
	if err != nil {
		return 0, 0, err
	}
	across, down := size, size
	if x := bytes.IndexByte(size.Text, 'x'); x > 0 && x < len(size.Text)-1 {
		across.Text = size.Text[:x]
		down = puzzle.Token{Text: size.Text[x+1:], Offset: size.Offset + x + 1}
	}
	if width, err = r.ParseNumber(across, expected, 1, puzzle.MaxSide, unit); err != nil {
		return 0, 0, err
	}
	if height, err = r.ParseNumber(down, expected, 1, puzzle.MaxSide, unit); err != nil {
		return 0, 0, err
	}
	if width != height {
		err = r.Beyond(size.Offset, "only square boards", fmt.Sprintf("a board of %d × %d", width, height))
	}
	if side := max(width, height); err == nil && side > contestSide {
		err = r.Beyond(size.Offset, fmt.Sprint("a side of at most ", contestSide), fmt.Sprint("a side of ", side))
	}
	return width, height, err
}

// readRow appends one row's colours to tiles.
func readRow(r *puzzle.Reader, width int, tiles []byte) ([]byte, error) {
	row, err := r.Token("a row of tiles")
	if err != nil {
		return nil, err
	}
	highest := 0 // the index of the row's highest colour
	for i, name := range row.Text {
		switch colour := puzzle.ColourOf(name); {
		case name == '0':
			return nil, r.Errorf(row.Offset+i, "a colour", "there is no colour 0: colours start at 1")
		case colour == 0:
			return nil, r.Unexpected(row.Offset+i, "a colour")
		case i < width:
			tiles = append(tiles, colour)
			if colour > contestColours {
				highest = i
			}
		}
	}
	if len(row.Text) != width {
		return nil, r.Errorf(row.Offset+min(len(row.Text), width), "a row of "+puzzle.Count(width, "tile"),
			"a row of %s where %d were expected", puzzle.Count(len(row.Text), "tile"), width)
	}
	if name := row.Text[highest]; puzzle.ColourOf(name) > contestColours {
		return tiles, r.Beyond(row.Offset+highest, "colours 1 to 6", "colour "+string(name))
	}
	return tiles, nil
}
