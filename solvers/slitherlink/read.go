package slitherlink

import (
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// ReadCase reads a board: its height and width, then its rows.
func (Problem) ReadCase(r *puzzle.Reader) (puzzle.Case, error) {
	height, at, err := readSide(r, "the board's height")
	if err != nil {
		return nil, err
	}
	width, _, err := readSide(r, "the board's width")
	if err != nil {
		return nil, err
	}
	again := r.Fork()
	b, err := readRows(r, width, height)
	if err == nil {
		return b, nil
	}
	if _, swapped := readRows(again, height, width); swapped == nil && width != height {
		return nil, r.Errorf(at, "the board's height, then its width",
			"the rows do not fit %d × %d, but would fit %d × %d: height comes first", height, width, width, height)
	}
	return nil, err
}

func readSide(r *puzzle.Reader, expected string) (side, offset int, err error) {
	t, err := r.Token(expected)
	if err != nil {
		return 0, 0, err
	}
	side, err = parseSide(r, t, expected)
	return side, t.Offset, err
}

func parseSide(r *puzzle.Reader, t puzzle.Token, expected string) (int, error) {
	side, err := r.ParseNumber(t, expected, 1, puzzle.MaxSide, "cells a side")
	if err != nil {
		return 0, err
	}
	return side, checkSide(r, t.Offset, side)
}

// checkSide holds a side to the archive's limit and the contest's.
func checkSide(r *puzzle.Reader, offset, side int) error {
	switch {
	case side > puzzle.MaxSide:
		return r.Errorf(offset, "a smaller board", "the board is past the limit of %d cells a side", puzzle.MaxSide)
	case side > contestSide:
		return r.Beyond(offset, fmt.Sprintf("at most %d cells a side", contestSide), fmt.Sprint("a side of ", side))
	}
	return nil
}

func readRows(r *puzzle.Reader, width, height int) (*Board, error) {
	b := &Board{width: width, height: height}
	b.grid = make([]byte, 0, b.stride()*(2*height+1))
	for n := range 2*height + 1 {
		row, err := r.Row("a row of the board", b.stride())
		if err != nil {
			return nil, err
		}
		if err := checkRow(r, row, n, b.stride()); err != nil {
			return nil, err
		}
		b.grid = append(b.grid, row.Text...)
	}
	return b, nil
}

// slots says what may stand in the grid, by the parity of row and column.
var slots = [2][2]struct {
	allowed  [256]bool
	expected string
}{
	{
		{[256]bool{dot: true}, "'#'"},
		{[256]bool{horizontal: true, blank: true}, "'-' or '.'"},
	},
	{
		{[256]bool{vertical: true, blank: true}, "'|' or '.'"},
		{[256]bool{noClue: true, '0': true, '1': true, '2': true, '3': true}, "a clue or '?'"},
	},
}

// checkRow checks row n, from 0, of a grid.
func checkRow(r *puzzle.Reader, row puzzle.Row, n, length int) error {
	pair, four := &slots[n%2], -1
	for i, c := range row.Text {
		switch slot := &pair[i&1]; {
		case slot.allowed[c]:
		case c != '4' || n&i&1 == 0:
			return r.Unexpected(row.Offset(i), slot.expected)
		case four < 0:
			four = i
		}
	}
	if err := r.CheckLength(row, length, "character"); err != nil || four < 0 {
		return err
	}
	return beyondClues(r, row.Offset(four))
}

func beyondClues(r *puzzle.Reader, offset int) error {
	return r.Beyond(offset, "clues 0 to 3", "the clue 4")
}
