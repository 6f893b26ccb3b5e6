package slitherlink

import (
	"bytes"
	"unicode"

	"github.com/contestarchive/contest-archive/solvers/internal/textline"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A clueHeader gives the size of a puzzle in the format clues.
type clueHeader struct {
	offset        int
	height, width int
	cells         []puzzle.Token // if they follow on the header's line
}

// readClueHeader reads ROWS COLS, ROWSxCOLS or a square's side. A row of clues can
// look like any of them, so a header must fit the line below or hold a number that
// is no clue.
func readClueHeader(r *puzzle.Reader) (clueHeader, bool) {
	line, ok := textline.Next(r)
	if !ok {
		return clueHeader{}, false
	}
	rows, columns, both := line.Words[0].Cut("x")
	if len(line.Words) > 1 {
		rows, columns, both = line.Words[0], line.Words[1], true
	} else if !both {
		columns = rows
	}
	h := clueHeader{offset: line.Offset, height: textline.Number(rows), width: textline.Number(columns)}
	noClues := max(h.height, h.width) > 4
	if min(h.height, h.width) < 1 || !both && h.width == 1 {
		return h, false
	}
	if len(line.Words) > 2 {
		h.cells = line.Words[2:]
		return h, noClues && len(h.cells) > 2*max(h.height, h.width)
	}
	below, ok := textline.Peek(r)
	if !ok || !looksLikeRow(below) && !isRunString(below.Text) && textline.Number(below.Words[0]) < 0 {
		return h, false
	}
	n := len(cellsOf(below))
	return h, n == h.width || n == h.height || n == h.width*h.height || noClues && len(line.Words) == 2
}

func readCluesUnderHeader(r *puzzle.Reader) (puzzle.Case, error) {
	h, _ := readClueHeader(r) // the caller has seen it
	if err := checkSide(r, h.offset, max(h.width, h.height)); err != nil {
		return nil, err
	}
	size, cells := h.width*h.height, h.cells
	if below, _ := textline.Peek(r); cells == nil {
		switch row := cellsOf(below); {
		case len(row) == size, hasRuns(below) && isRunString(below.Text):
			textline.Next(r)
			cells = row
		case len(row) == h.height && h.height != h.width:
			h.width, h.height = h.height, h.width
			r.Notef("The header gives the columns first, going by the rows below it.")
		}
	}
	if cells != nil && len(cells) != size {
		return nil, r.Errorf(cells[min(size, len(cells)-1)].Offset, puzzle.Count(size, "cell"),
			"the line has %s, and a board of %d × %d has %d", puzzle.Count(len(cells), "cell"), h.height, h.width, size)
	}
	cells, err := readClueRows(r, cells, h.width, h.height)
	if err != nil {
		return nil, err
	}
	board, err := boardOfClues(r, h.width, h.height, cells)
	if err != nil {
		return nil, err
	}
	return board, skipToNextHeader(r, h.height)
}

// skipToNextHeader passes over what solvers keep between puzzles: blocks of dots
// for segments that are not yet drawn, the next puzzle's caption, or a closing remark.
func skipToNextHeader(r *puzzle.Reader, height int) error {
	for inDots := false; ; inDots = true {
		line, more := textline.Peek(r)
		if !more {
			return nil
		}
		if _, ok := readClueHeader(r.Fork()); ok {
			return nil
		}
		ahead := r.Fork()
		textline.Next(ahead)
		isLast := !ahead.Fork().More()
		switch _, aboveHeader := readClueHeader(ahead); {
		case (inDots || line.AfterBlank || bytes.HasPrefix(line.Above, []byte("#"))) && len(bytes.Trim(line.Text, ". ")) == 0:
			r.Notef("Left out the rows of dots below the clues.")
		case (aboveHeader || isLast && len(line.Words) > 1 && !looksLikeRow(line)) && !isClueRow(line.Text) && !isRunString(line.Text) && bytes.ContainsFunc(line.Text, unicode.IsLetter):
			r.Notef("Left out the captions beside the puzzles, such as %.40q.", bytes.Join(bytes.Fields(line.Text[:min(len(line.Text), 200)]), []byte(" ")))
		default:
			return r.Errorf(line.Offset, "the end of the input", "the header says %s, and more follows them", puzzle.Count(height, "row"))
		}
		textline.Next(r)
	}
}
