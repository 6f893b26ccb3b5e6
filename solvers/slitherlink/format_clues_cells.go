package slitherlink

import (
	"bytes"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/internal/textline"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const (
	// emptyMarks stand for a cell without a clue, as does the word -1.
	emptyMarks   = ".-_?*xX"
	clueExpected = "a clue from 0 to 4, or '.' for none"
)

func isClueRow(text []byte) bool {
	return len(text) > 0 && len(bytes.TrimLeft(text, "01234 \t"+emptyMarks)) == 0
}

func isRun(c rune) bool { return 'a' <= c && c <= 'z' }

// hasRuns reports whether a line is one word in which, as in Loopy, the letters a
// to z stand for 1 to 26 cells without a clue.
func hasRuns(line textline.Line) bool {
	return len(line.Words) == 1 && bytes.ContainsFunc(line.Text, func(c rune) bool { return isRun(c) && c != 'x' })
}

// isRunString tells clues and runs from a word: there are several clues, and only
// the longest run is followed by another.
func isRunString(text []byte) bool {
	clues := 0
	for i, c := range text {
		switch {
		case '0' <= c && c <= '4':
			clues++
		case !isRun(rune(c)), i > 0 && isRun(rune(text[i-1])) && text[i-1] != 'z':
			return false
		}
	}
	return clues >= 3
}

// cellsOf returns a line's cells, with a run as that many empty ones.
func cellsOf(line textline.Line) []puzzle.Token {
	if !hasRuns(line) {
		return line.Cells()
	}
	var cells []puzzle.Token
	for _, cell := range line.Cells() {
		if c := cell.Text[0]; !isRun(rune(c)) {
			cells = append(cells, cell)
		} else if len(cells) < textline.MaxCells {
			for range c - 'a' + 1 {
				cells = append(cells, puzzle.Token{Text: []byte{noClue}, Offset: cell.Offset})
			}
		}
	}
	return cells
}

// boardOfClues makes a board of exactly width × height cells. A puzzle keeps to one
// mark for an empty cell, besides '?', so that neither a drawing nor a line of
// dashes under a title passes for clues.
func boardOfClues(r *puzzle.Reader, width, height int, cells []puzzle.Token) (puzzle.Case, error) {
	if err := checkSide(r, cells[0].Offset, max(width, height)); err != nil {
		return nil, err
	}
	b, mark, fours := blankBoard(width, height), "", 0
	for i, cell := range cells {
		switch text := string(cell.Text); {
		case len(text) == 1 && '0' <= text[0] && text[0] <= '4':
			if err := b.putClue(r, cell.Offset, i, text[0]); err != nil {
				return nil, err
			}
			fours += strings.Count(text, "4")
		case text == "?", text == mark:
		case text != "-1" && len(text) > 1:
			return nil, r.Errorf(cell.Offset, clueExpected, "%s expected, found %.20q", clueExpected, text)
		case text != "-1" && !strings.Contains(emptyMarks, text):
			return nil, r.Unexpected(cell.Offset, clueExpected)
		case mark != "":
			return nil, r.Errorf(cell.Offset, clueExpected, "an empty cell is '%s' here, and '%s' before: keep to one of them", text, mark)
		default:
			mark = text
		}
	}
	if fours > 1 && mark == "" {
		r.Notef("No loop fits more than one clue 4. If 4 stands for an empty cell, write '.' in its place.")
	}
	return b, nil
}
