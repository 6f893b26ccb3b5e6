package slitherlink

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// siteNames are the names that puzz.link has for Slitherlink.
var siteNames = []string{"slither", "slitherlink", "slither_edit", "slither_play", "slitherlink_edit", "slitherlink_play"}

// query returns the part of a URL that holds the puzzle. The host is of no
// account: the site has mirrors, and the URL is never fetched.
func query(url puzzle.Token) (q puzzle.Token, isURL bool) {
	for _, page := range [...]string{"/p?", "/p.html?"} {
		if _, q, ok := url.Cut(page); ok {
			q.Text = bytes.TrimRight(q.Text, ">") // mail and chat put a URL in angle brackets
			return q, true
		}
	}
	return url, false
}

func detectURL(r *puzzle.Reader) bool {
	url, err := r.Token("")
	q, isURL := query(url)
	name, _, more := q.Cut("/")
	return err == nil && (isURL || more && slices.Contains(siteNames, string(name.Text)))
}

// readURL reads slither/COLUMNS/ROWS/BODY.
func readURL(r *puzzle.Reader) (puzzle.Case, error) {
	const expected = "a puzz.link URL for Slitherlink"
	url, err := r.Token(expected)
	if err != nil {
		return nil, err
	}
	rest, isURL := query(url)
	next := func() (part puzzle.Token) {
		part, rest, _ = rest.Cut("/")
		return part
	}

	switch name := next(); {
	case slices.Contains(siteNames, string(name.Text)):
	case isURL:
		return nil, r.Errorf(name.Offset, expected, "the URL is for another kind of puzzle, %.30q, not Slitherlink", name.Text)
	default:
		return nil, r.Errorf(url.Offset, expected, "%s expected, such as https://puzz.link/p?slither/4/4/bah6262d", expected)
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
	return b, nil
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
	const digits = "0123456789abcde" // five clues, with 0, 1 and 2 cells after them
	i := 0
	for at, c := range body.Text {
		switch n := bytes.IndexByte([]byte(digits), c); {
		case n < 0 && c != '.' && (c < 'g' || c > 'z'):
			return r.Unexpected(body.Offset+at, "a digit, '.' or a letter other than f")
		case i >= b.width*b.height:
			return r.Errorf(body.Offset+at, "the end of the URL", "the URL goes on after the last cell of its board")
		case n >= 0:
			if err := b.putClue(r, body.Offset+at, i, byte('0'+n%5)); err != nil {
				return err
			}
			i += 1 + n/5
		case c == '.':
			i++
		default:
			i += int(c-'g') + 1
		}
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
