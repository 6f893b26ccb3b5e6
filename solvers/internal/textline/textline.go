// Package textline reads the formats that keep a row of a board on each line. It
// splits a line into words, and passes over comments.
package textline

import (
	"bytes"
	"unicode"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// MaxCells is more cells than a line can need: a whole board, with a header. No
// more than that are split off, so a huge line costs no memory.
const MaxCells = puzzle.MaxSide*puzzle.MaxSide + 8

// A Line is a line that holds something besides a comment.
type Line struct {
	puzzle.Line
	Words []puzzle.Token // at least one
}

// Next reads the next line. It reports false at the end of the input.
func Next(r *puzzle.Reader) (Line, bool) {
	afterComment := SkipComments(r)
	line, ok := r.Line()
	if !ok {
		return Line{}, false
	}
	line.AfterBlank = line.AfterBlank || afterComment
	if i := bytes.Index(line.Text, []byte(" #")); i >= 0 && line.Text[0] != '#' && isComment(line.Text[i+1:]) {
		line.Text = bytes.TrimRight(line.Text[:i], " \t")
	}
	words := puzzle.NewReader(line.Text)
	result := Line{Line: line}
	for words.More() && len(result.Words) < MaxCells {
		word, _ := words.Token("") // there is one
		result.Words = append(result.Words, puzzle.Token{Text: word.Text, Offset: line.Offset + word.Offset})
	}
	return result, true
}

// Peek returns the next line, and leaves it to be read.
func Peek(r *puzzle.Reader) (Line, bool) { return Next(r.Fork()) }

// Need is [Next] for a line that must be there; expected says what it should be.
func Need(r *puzzle.Reader, expected string) (Line, error) {
	if line, ok := Next(r); ok {
		return line, nil
	}
	_, err := r.Token(expected)
	return Line{}, err
}

// SkipComments reads the comment lines that come next, and reports whether a blank
// line stood before any of them.
func SkipComments(r *puzzle.Reader) (afterBlank bool) {
	for {
		line, ok := r.Fork().Line()
		if !ok || !isComment(line.Text) {
			return afterBlank
		}
		afterBlank = afterBlank || line.AfterBlank
		r.Line()
	}
}

// isComment tells a comment from a row of a drawn Slitherlink board, "#-#.#".
func isComment(line []byte) bool {
	return line[0] == '#' && (bytes.Count(bytes.TrimLeft(line, "#"), []byte("#")) == 0 || bytes.ContainsFunc(line, unicode.IsLetter))
}

// Cells returns the line's words or, if it has only one, that word's bytes.
func (l Line) Cells() []puzzle.Token {
	if len(l.Words) != 1 {
		return l.Words
	}
	cells := make([]puzzle.Token, min(len(l.Words[0].Text), MaxCells))
	for i := range cells {
		cells[i] = l.Words[0].Slice(i, i+1)
	}
	return cells
}

// End returns the offset just after the line's last word.
func (l Line) End() int { return l.Offset + len(l.Text) }

// Number returns the whole number that a word is, or -1. A number of more than
// six digits comes out as a million.
func Number(word puzzle.Token) int {
	n := 0
	for _, c := range word.Text {
		if c < '0' || c > '9' {
			return -1
		}
		n = min(10*n+int(c-'0'), 1_000_000)
	}
	return n
}

// CheckRow returns an error unless a line has so many cells; noun names one.
func CheckRow(r *puzzle.Reader, line Line, cells []puzzle.Token, length int, noun, advice string) error {
	if len(cells) == length {
		return nil
	}
	at := line.End()
	if len(cells) > length {
		at = cells[length].Offset
	}
	return r.Errorf(at, "a row of "+puzzle.Count(length, noun), "a row of %s, and the board has %s%s",
		puzzle.Count(len(cells), noun), puzzle.Count(length, "column"), advice)
}
