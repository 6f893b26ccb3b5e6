package slitherlink

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func detectPzprv3(r *puzzle.Reader) bool {
	t, err := r.Token("")
	return err == nil && bytes.HasPrefix(t.Text, []byte("pzprv3"))
}

// A valueReader reads the values of a pzprv3 file, where a slash may stand for
// a line break.
type valueReader struct {
	*puzzle.Reader
	rest puzzle.Token // of the last token, from a slash on
}

// next returns a value, and whether it starts a line.
func (r *valueReader) next(expected string) (value puzzle.Token, first bool, err error) {
	for len(value.Text) == 0 {
		if len(r.rest.Text) == 0 {
			if r.rest, err = r.Token(expected); err != nil {
				return value, false, err
			}
			first = first || r.StartsLine(r.rest.Offset)
		}
		if r.rest.Text[0] == '/' {
			r.rest, first = r.rest.Slice(1, len(r.rest.Text)), true
		}
		value, _, _ = r.rest.Cut("/")
		r.rest = r.rest.Slice(len(value.Text), len(r.rest.Text))
	}
	return value, first, nil
}

// block reads rows × columns values, each one of those allowed, and gives them
// to put with their index.
func (r *valueReader) block(rows, columns int, expected string, allowed []string, put func(i int, value puzzle.Token) error) error {
	for i := range rows * columns {
		value, first, err := r.next(expected)
		switch {
		case err != nil:
			return err
		case first && i%columns > 0:
			return r.Errorf(value.Offset, expected, "the row before this has %s where %d were expected", puzzle.Count(i%columns, "value"), columns)
		case !slices.Contains(allowed, string(value.Text)):
			return r.Errorf(value.Offset, expected, "%s expected, found %.20q", expected, value.Text)
		}
		if err := put(i, value); err != nil {
			return err
		}
	}
	return nil
}

// header reads the version, the kind of puzzle and the size.
func (r *valueReader) header() (b *Board, shaded bool, err error) {
	var values [4]puzzle.Token
	for i, expected := range [...]string{"'pzprv3'", "'slither'", "the board's height", "the board's width"} {
		if values[i], _, err = r.next(expected); err != nil {
			return nil, false, err
		}
		switch text := string(values[i].Text); {
		case i == 0 && text != "pzprv3" && text != "pzprv3.1":
			return nil, false, r.Errorf(values[i].Offset, expected, "'pzprv3' or 'pzprv3.1' expected, found %.20q", text)
		case i == 1 && !slices.Contains(siteNames, text):
			return nil, false, r.Errorf(values[i].Offset, expected, "the file is for another kind of puzzle, %.30q, not Slitherlink", text)
		}
	}
	height, err := parseSide(r.Reader, values[2], "the board's height")
	if err != nil {
		return nil, false, err
	}
	width, err := parseSide(r.Reader, values[3], "the board's width")
	if err != nil {
		return nil, false, err
	}
	return blankBoard(width, height), string(values[0].Text) == "pzprv3.1", nil
}

func readPzprv3(r *puzzle.Reader) (puzzle.Case, error) { return (&valueReader{Reader: r}).file() }

// file reads one saved puzzle.
func (r *valueReader) file() (puzzle.Case, error) {
	b, shaded, err := r.header()
	if err != nil {
		return nil, err
	}
	if mark, _, _ := (&valueReader{r.Fork(), r.rest}).next(""); string(mark.Text) == "f" {
		return nil, variantError(r.Reader, mark)
	}

	err = r.block(b.height, b.width, "a clue, '.' or '-'", []string{".", "-", "0", "1", "2", "3", "4"}, func(i int, value puzzle.Token) error {
		if value.Text[0] < '0' {
			return nil
		}
		return b.putClue(r.Reader, value.Offset, i, value.Text[0])
	})
	if err == nil && shaded {
		err = r.block(b.height, b.width, "a cell's colour", []string{".", "0", "1", "2"}, func(int, puzzle.Token) error { return nil })
	}
	for _, s := range b.segmentBlocks() {
		if err != nil {
			return nil, err
		}
		err = r.block(s.rows, s.columns, "a segment (1, 0 or -1)", []string{"0", "1", "-1"}, func(i int, value puzzle.Token) error {
			if string(value.Text) == "1" {
				b.draw(s.index(i))
			}
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	return b, r.finish()
}

// finish passes over trial moves, the author's details and the history of moves,
// which the site may save after the board. The details are JSON, so the word pzprv3
// in a comment never starts a line.
func (r *valueReader) finish() error {
	for notes, closed := false, true; ; {
		ahead := valueReader{r.Fork(), r.rest}
		value, _, end := ahead.next("")
		notes = notes || bytes.HasPrefix(value.Text, []byte("info:")) || bytes.HasPrefix(value.Text, []byte("history:")) ||
			bytes.HasPrefix(value.Text, []byte("TrialData"))
		switch {
		case end != nil:
			for r.More() { // closing slashes
				if _, err := r.Token(""); err != nil {
					return err
				}
			}
			return nil
		case bytes.HasPrefix(value.Text, []byte("pzprv3")) && len(bytes.TrimLeft(r.rest.Text, "/")) == 0 && (!notes || closed || r.StartsLine(value.Offset)):
			return nil
		case !notes:
			return r.Errorf(value.Offset, "the end of the file", "more follows the board's last segment")
		}
		closed = bytes.HasSuffix(value.Text, []byte("}"))
		if _, _, err := r.next(""); err != nil {
			return err
		}
	}
}

// A segmentBlock is the vertical or the horizontal segments, row after row.
type segmentBlock struct {
	rows, columns int
	first, stride int // in the grid
}

func (b *Board) segmentBlocks() [2]segmentBlock {
	return [2]segmentBlock{{b.height, b.width + 1, b.stride(), b.stride()}, {b.height + 1, b.width, 1, b.stride()}}
}

func (s segmentBlock) index(i int) int { return s.first + 2*(i/s.columns*s.stride+i%s.columns) }

func writePzprv3(c puzzle.Case) (string, error) {
	b := c.(*Board)
	text := fmt.Appendf(nil, "pzprv3\nslither\n%d\n%d\n", b.height, b.width)
	block := func(rows, columns int, value func(i int) byte) {
		for i := range rows * columns {
			if text = append(text, value(i), ' '); i%columns == columns-1 {
				text = append(text, '\n')
			}
		}
	}
	block(b.height, b.width, func(i int) byte {
		if clue := *b.clueAt(i); clue != noClue {
			return clue
		}
		return '.'
	})
	for _, s := range b.segmentBlocks() {
		block(s.rows, s.columns, func(i int) byte {
			if b.drawn(s.index(i)) {
				return '1'
			}
			return '0'
		})
	}
	return string(text), nil
}
