package slitherlink

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/internal/textline"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const urlExpected = "a puzz.link URL for Slitherlink"

// readQuery reads the puzzle in a URL: slither/COLUMNS/ROWS/BODY, or a whole saved
// file, which has the drawing too.
func readQuery(r *puzzle.Reader, link puzzle.Token) (puzzle.Case, error) {
	rest, isURL := query(link)
	if isURL && bytes.HasPrefix(rest.Text, []byte("pzprv3")) {
		return (&valueReader{r, rest}).file()
	}
	whole := rest
	next := func() (part puzzle.Token) {
		part, rest, _ = rest.Cut("/")
		return part
	}

	switch name := next(); {
	case slices.Contains(siteNames, string(name.Text)):
	case isURL && bytes.HasPrefix(name.Text, []byte("v:")):
		return nil, variantError(r, name)
	case isURL:
		return nil, r.Errorf(name.Offset, urlExpected, "the URL is for another kind of puzzle, %.30q, not Slitherlink", name.Text)
	default:
		return nil, r.Errorf(link.Offset, urlExpected, "%s expected, such as https://puzz.link/p?slither/4/4/bah6262d", urlExpected)
	}
	columns := next()
	if bytes.HasPrefix(columns.Text, []byte("v:")) || string(columns.Text) == "f" {
		return nil, variantError(r, columns)
	}
	width, err := parseSide(r, columns, "the board's width")
	if err != nil {
		return nil, err
	}
	height, err := parseSide(r, next(), "the board's height")
	if err != nil {
		return nil, err
	}
	b := blankBoard(width, height)
	if err := b.readBody(r, next()); err != nil {
		return nil, err
	}
	if len(rest.Text) > 0 {
		return nil, r.Unexpected(rest.Offset, "the end of the URL")
	}
	noteShortBody(r, whole)
	return b, nil
}

// noteShortBody warns of a query, read without error, whose body ends before the
// last cell. The site never writes one, but mail and chat cut links short.
func noteShortBody(r *puzzle.Reader, q puzzle.Token) {
	parts := append(bytes.SplitN(q.Text, []byte("/"), 5), nil)
	if !startsWithSiteName(q) || len(parts) < 4 {
		return
	}
	width, height, cells := textline.Number(puzzle.Token{Text: parts[1]}), textline.Number(puzzle.Token{Text: parts[2]}), 0
	for _, c := range parts[3] {
		cells += cellsIn(c)
	}
	if cells < width*height {
		r.Notef("The link “%.40s” covers only %d of its %d cells, so it may be cut short. The rest were read as empty: copy the whole link again if they are not.",
			q.Text, cells, width*height)
	}
}

// clueDigits are the five clues with no empty cell after them, with one, and with two.
const clueDigits = "0123456789abcde"

// cellsIn returns how many cells a character of a body stands for.
func cellsIn(c byte) int {
	switch n := strings.IndexByte(clueDigits, c); {
	case n >= 0:
		return 1 + n/5
	case c == '.':
		return 1
	}
	return int(c-'g') + 1
}

func variantError(r *puzzle.Reader, mark puzzle.Token) error {
	name := "a variant with rules of its own"
	if string(mark.Text) == "f" {
		name = `the variant "full" (slither/f), where the loop must visit every dot`
	}
	return r.Errorf(mark.Offset, "plain Slitherlink", "the puzzle is %s: only plain Slitherlink is judged", name)
}

// readBody reads the clues. Each character stands for at most one clue and then
// some cells without; a short body leaves the rest without.
func (b *Board) readBody(r *puzzle.Reader, body puzzle.Token) error {
	i := 0
	for at, c := range body.Text {
		switch n := strings.IndexByte(clueDigits, c); {
		case n < 0 && c != '.' && (c < 'g' || c > 'z'):
			return r.Unexpected(body.Offset+at, "a digit, '.' or a letter other than f")
		case i >= b.width*b.height:
			return r.Errorf(body.Offset+at, "the end of the URL", "the URL goes on after the last cell of its board")
		case n >= 0:
			if err := b.putClue(r, body.Offset+at, i, byte('0'+n%5)); err != nil {
				return err
			}
		}
		i += cellsIn(c)
	}
	return nil
}

// writeURL spells a board as the site does.
func writeURL(c puzzle.Case) (string, error) {
	b := c.(*Board)
	text, size := fmt.Appendf(nil, "https://puzz.link/p?slither/%d/%d/", b.width, b.height), b.width*b.height
	for i := 0; i < size; {
		if gap := b.gapAt(i, 20); gap > 0 {
			text, i = append(text, byte('g'+gap-1)), i+gap
			continue
		}
		gap := b.gapAt(i+1, 2)
		if i+1+gap == size { // the site lets the last character run past the end
			gap = 2
		}
		text, i = append(text, "05a"[gap]+*b.clueAt(i)-'0'), i+1+gap
	}
	return string(text) + "\n", nil
}
