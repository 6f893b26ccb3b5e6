// Package floodit solves Flood-It.
//
// A board is a grid of coloured tiles. The flood is every tile joined to the
// top-left one by a path of its colour, through sides. A move recolours the
// flood, which then takes in whatever it joins; the game ends when the board is
// one colour. The contest asks for the greedy game: each move takes the most
// tiles, and the lowest colour wins a tie.
package floodit

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The contest's limits.
const (
	contestCases   = 20
	contestSide    = 20
	contestColours = 6
)

// A Board is a position at the start of a game. It never changes.
type Board struct {
	width, height int
	tiles         []byte // colours from 1, row after row
	colours       int    // the highest colour on the board, and at least six
	start         int    // the tile that the flood starts from
}

// NewBoard returns the board with these tiles: colours from 1 to
// [puzzle.MaxColours], row after row.
func NewBoard(width, height int, tiles []byte) (*Board, error) {
	switch {
	case width < 1 || height < 1 || width > puzzle.MaxSide || height > puzzle.MaxSide:
		return nil, fmt.Errorf("a board of %d × %d is outside the limit of 1 to %d cells a side", width, height, puzzle.MaxSide)
	case len(tiles) != width*height:
		return nil, fmt.Errorf("%d tiles do not fill a board of %d × %d", len(tiles), width, height)
	case slices.Min(tiles) < 1 || int(slices.Max(tiles)) > puzzle.MaxColours:
		return nil, fmt.Errorf("colours run from 1 to %d", puzzle.MaxColours)
	}
	return newBoard(width, height, slices.Clone(tiles)), nil
}

// newBoard takes over tiles that are known to be good.
func newBoard(width, height int, tiles []byte) *Board {
	return &Board{width: width, height: height, tiles: tiles, colours: max(contestColours, int(slices.Max(tiles)))}
}

// StartingAt returns a [*Board] with the same tiles, whose flood starts from
// another of them. Rows and columns count from 1. No format has a place for the
// start, so [Board.String] leaves it out.
func (b *Board) StartingAt(row, column int) (puzzle.Case, error) {
	if row < 1 || row > b.height || column < 1 || column > b.width {
		return nil, fmt.Errorf("a board of %s and %s has no tile in row %d, column %d",
			puzzle.Count(b.height, "row"), puzzle.Count(b.width, "column"), row, column)
	}
	moved := *b
	moved.start = (row-1)*b.width + column - 1
	return &moved, nil
}

// String returns the board in the contest's format. That has only squares, so
// any other board starts with WIDTHxHEIGHT in place of its side.
func (b *Board) String() string {
	text := make([]byte, 0, len(b.tiles)+b.height+len("128x128\n"))
	text = strconv.AppendInt(text, int64(b.width), 10)
	if b.width != b.height {
		text = strconv.AppendInt(append(text, 'x'), int64(b.height), 10)
	}
	for row := range slices.Chunk(b.tiles, b.width) {
		text = append(text, '\n')
		for _, colour := range row {
			text = append(text, puzzle.ColourName(colour))
		}
	}
	return string(append(text, '\n'))
}

// Draw returns the board before the first move.
func (b *Board) Draw() puzzle.Picture {
	return puzzle.Picture{
		Width: b.width, Height: b.height, StartIndex: b.start,
		Colours: slices.Clone(b.tiles), Labels: []byte(puzzle.FormatMoves(b.tiles)),
	}
}

// Judge plays the greedy game.
func (b *Board) Judge() puzzle.Judgement {
	moves := b.Greedy()
	return puzzle.Judgement{
		Verdict: puzzle.Solved,
		Output:  string(b.appendOutput(make([]byte, 0, 32), moves)),
		Summary: puzzle.Count(len(moves), "move"),
		Width:   b.width, Height: b.height,
		Trace: moves,
	}
}

// AppendOutputs makes [Problem] a [puzzle.BatchJudge].
func (Problem) AppendOutputs(text []byte, cases []puzzle.Case) []byte {
	for pair := range slices.Chunk(cases, 2) {
		first, last := pair[0].(*Board), pair[len(pair)-1].(*Board)
		var games greedyPair
		firstMoves, lastMoves := games.play(first, last)
		if text = first.appendOutput(text, firstMoves); len(pair) == 2 {
			text = last.appendOutput(text, lastMoves)
		}
	}
	return text
}

// appendOutput appends the contest's answer for a game.
func (b *Board) appendOutput(text, moves []byte) []byte {
	var counts [puzzle.MaxColours]int
	for _, colour := range moves {
		counts[colour-1]++
	}
	return appendCounts(text, len(moves), counts[:b.colours])
}

func appendCounts(text []byte, moves int, counts []int) []byte {
	text = strconv.AppendInt(text, int64(moves), 10)
	separator := byte('\n')
	for _, count := range counts {
		text = strconv.AppendInt(append(text, separator), int64(count), 10)
		separator = ' '
	}
	return append(text, '\n')
}
