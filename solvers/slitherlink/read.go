package slitherlink

import (
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// ReadCase reads a board: its height and width, then its rows.
func (Problem) ReadCase(r *puzzle.Reader) (puzzle.Case, error) {
	height, err := readSide(r, "the board's height")
	if err != nil {
		return nil, err
	}
	width, err := readSide(r, "the board's width")
	if err != nil {
		return nil, err
	}
	b := &Board{width: width, height: height}
	b.grid = make([]byte, 0, b.stride()*(2*height+1))
	for n := range 2*height + 1 {
		row, err := r.Token("a row of the board")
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

func readSide(r *puzzle.Reader, expected string) (int, error) {
	side, at, err := r.Number(expected, 1, puzzle.MaxSide, "cells a side")
	if err == nil && side > contestSide {
		err = r.Beyond(at, fmt.Sprintf("at most %d cells a side", contestSide), fmt.Sprint("a side of ", side))
	}
	return side, err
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
func checkRow(r *puzzle.Reader, row puzzle.Token, n, length int) error {
	for i, c := range row.Text {
		slot := &slots[n%2][i%2]
		switch {
		case slot.allowed[c]:
		case c == '4' && n%2 == 1 && i%2 == 1:
			if err := r.Beyond(row.Offset+i, "clues 0 to 3", "the clue 4"); err != nil {
				return err
			}
		default:
			return r.Unexpected(row.Offset+i, slot.expected)
		}
	}
	if len(row.Text) != length {
		return r.Errorf(row.Offset+min(len(row.Text), length), fmt.Sprintf("a row of %d characters", length),
			"a row of %s where %d were expected", puzzle.Count(len(row.Text), "character"), length)
	}
	return nil
}
