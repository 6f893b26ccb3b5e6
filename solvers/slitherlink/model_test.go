package slitherlink_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

// A sheet is the slow, obvious model of a board: its rows of characters. It
// shares no code with the package.
type sheet [][]byte

type point struct{ row, column int }

func blankSheet(width, height int) sheet {
	s := sheet{[]byte(strings.Repeat("#.", width) + "#")}
	for range height {
		s = append(s, []byte(strings.Repeat(".?", width)+"."), bytes.Clone(s[0]))
	}
	return s
}

// sheetOf reads rows that are separated by white space.
func sheetOf(rows ...string) sheet { return bytes.Fields([]byte(strings.Join(rows, " "))) }

func (s sheet) String() string { return string(bytes.Join(s, []byte("\n"))) }
func (s sheet) clone() sheet   { return sheetOf(s.String()) }

func (s sheet) board() *slitherlink.Board {
	c, err := puzzle.ParseCase(slitherlink.Problem{}, fmt.Sprintln(len(s)/2, len(s[0])/2)+s.String())
	if err != nil {
		panic(err)
	}
	return c.(*slitherlink.Board)
}

func sheetOfCase(c puzzle.Case) sheet { return sheetOf(c.String())[2:] }

func (p point) place() puzzle.Place {
	parts := []puzzle.Part{puzzle.Dot, puzzle.Horizontal, puzzle.Vertical, puzzle.Cell}
	return puzzle.Place{Part: parts[p.row%2*2+p.column%2], Row: p.row/2 + 1, Column: p.column/2 + 1}
}

func pointOf(p puzzle.Place) point {
	offset := map[puzzle.Part]point{puzzle.Horizontal: {0, 1}, puzzle.Vertical: {1, 0}, puzzle.Cell: {1, 1}}[p.Part]
	return point{2*p.Row - 2 + offset.row, 2*p.Column - 2 + offset.column}
}

// points returns the places that hold any of these characters.
func (s sheet) points(characters string) []point {
	var points []point
	for row := range s {
		for column, c := range s[row] {
			if strings.IndexByte(characters, c) >= 0 {
				points = append(points, point{row, column})
			}
		}
	}
	return points
}

func (s sheet) drawn(p point) bool {
	return p.row >= 0 && p.row < len(s) && p.column >= 0 && p.column < len(s[0]) &&
		(s[p.row][p.column] == '-' || s[p.row][p.column] == '|')
}

func (s sheet) toggle(p point) {
	if s.drawn(p) {
		s[p.row][p.column] = '.'
	} else {
		s[p.row][p.column] = "-|"[p.row%2]
	}
}

func (p point) neighbours() []point {
	return []point{{p.row - 1, p.column}, {p.row + 1, p.column}, {p.row, p.column - 1}, {p.row, p.column + 1}}
}

// toggleCell toggles a cell's four sides, which keeps a drawing closed.
func (s sheet) toggleCell(cell point) {
	for _, side := range cell.neighbours() {
		s.toggle(side)
	}
}

func (s sheet) linesAt(p point) []point {
	return slices.DeleteFunc(p.neighbours(), func(q point) bool { return !s.drawn(q) })
}

// wrongClues returns the clues that do not count their sides.
func (s sheet) wrongClues(drawing sheet) []point {
	return slices.DeleteFunc(s.points("01234"), func(p point) bool {
		return len(drawing.linesAt(p)) == int(s[p.row][p.column]-'0')
	})
}

// oneLoop walks from a segment as a pencil would, and must come back to it,
// with no choice on the way, having used every segment.
func (s sheet) oneLoop() bool {
	segments := s.points("-|")
	if len(segments) == 0 {
		return false
	}
	first := segments[0]
	at, dot := first, point{first.row &^ 1, first.column &^ 1}
	for steps := 1; ; steps++ {
		ways := s.linesAt(dot)
		if len(ways) != 2 {
			return false
		}
		at = ways[1-slices.Index(ways, at)]
		if dot = (point{2*at.row - dot.row, 2*at.column - dot.column}); at == first {
			return steps == len(segments)
		}
	}
}

func (s sheet) valid() bool { return s.oneLoop() && len(s.wrongClues(s)) == 0 }

func (s sheet) distance(other sheet) int {
	return len(slices.DeleteFunc(s.points("-|."), func(p point) bool { return s.drawn(p) == other.drawn(p) }))
}

var loopsBySize = map[point][]sheet{}

// everyLoop returns the loops of a small board, by trying each set of cells as
// the inside.
func everyLoop(width, height int) []sheet {
	size := point{height, width}
	if loopsBySize[size] == nil {
		for inside := range 1 << (width * height) {
			s := blankSheet(width, height)
			for n, cell := range s.points("?") {
				if inside>>n&1 == 1 {
					s.toggleCell(cell)
				}
			}
			if s.oneLoop() {
				loopsBySize[size] = append(loopsBySize[size], s)
			}
		}
	}
	return loopsBySize[size]
}

// solutions returns the loops that meet the clues.
func (s sheet) solutions() []sheet {
	return slices.DeleteFunc(slices.Clone(everyLoop(len(s[0])/2, len(s)/2)), func(loop sheet) bool {
		return len(s.wrongClues(loop)) > 0
	})
}

// smallSheets are boards small enough to enumerate. Each starts as a loop with
// some of its clues, and may then have clues and segments spoilt.
var smallSheets = rapid.Custom(func(t *rapid.T) sheet {
	size := rapid.SampledFrom([]point{{4, 4}, {3, 5}, {4, 3}, {3, 3}, {2, 6}, {5, 2}, {2, 2}, {1, 7}, {5, 1}, {1, 2}, {1, 1}}).Draw(t, "size")
	s := rapid.SampledFrom(everyLoop(size.column, size.row)).Draw(t, "loop").clone()
	cells, segments := s.points("?"), s.points("-|.")
	for _, p := range rapid.SliceOfN(rapid.SampledFrom(cells), 0, 3*len(cells)).Draw(t, "clues") {
		s[p.row][p.column] = '0' + byte(len(s.linesAt(p)))
	}
	if rapid.Bool().Draw(t, "spoil the clues") {
		for _, p := range rapid.SliceOfN(rapid.SampledFrom(cells), 1, 2).Draw(t, "spoilt") {
			s[p.row][p.column] = rapid.SampledFrom([]byte("32104")).Draw(t, "clue")
		}
	}
	if rapid.Bool().Draw(t, "spoil the drawing") {
		for _, p := range rapid.SliceOfN(rapid.SampledFrom(cells), 0, 4).Draw(t, "cells") {
			s.toggleCell(p)
		}
		for _, p := range rapid.SliceOfN(rapid.SampledFrom(segments), 0, 3).Draw(t, "segments") {
			s.toggle(p)
		}
	}
	return s
})
