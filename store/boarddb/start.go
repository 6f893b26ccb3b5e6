package boarddb

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Start names the tile that a game starts from, on a board of any size:
// [Corner], [Centre], or "ROW,COL" counted from 1.
type Start string

// The starts that have names.
const (
	Corner Start = "corner" // the top-left tile, as in the contest
	Centre Start = "centre" // of two middle rows or columns, the second
)

// ParseStart reads a start as a person types it. Empty text is [Corner].
func ParseStart(text string) (Start, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "", "corner":
		return Corner, nil
	case "centre", "center":
		return Centre, nil
	}
	switch row, column := Start(text).place(); {
	case row < 1 || column < 1:
		return "", errs.Errorf(errs.Invalid, "a start is corner, centre, or ROW,COL counted from 1, not %q", text)
	case row == 1 && column == 1:
		return Corner, nil
	default:
		return Start(fmt.Sprint(row, ",", column)), nil
	}
}

// place reads "ROW,COL". What is no number is 0.
func (s Start) place() (row, column int) {
	first, second, _ := strings.Cut(string(s), ",")
	row, _ = strconv.Atoi(strings.TrimSpace(first))
	column, _ = strconv.Atoi(strings.TrimSpace(second))
	return row, column
}

// Words names the start within a sentence, such as "the centre".
func (s Start) Words() string {
	if s == Corner || s == Centre {
		return "the " + string(s)
	}
	row, column := s.place()
	return fmt.Sprintf("row %d, column %d", row, column)
}

// Apply returns a case whose game starts here.
func (s Start) Apply(c puzzle.Case) (puzzle.Case, error) {
	if s == Corner {
		return c, nil
	}
	m, ok := c.(puzzle.Starter)
	if !ok {
		return nil, errs.Errorf(errs.Invalid, "this problem has no tile to start from")
	}
	row, column := s.place()
	if s == Centre {
		p := m.Draw()
		row, column = p.Height/2+1, p.Width/2+1
	}
	c, err := m.StartingAt(row, column)
	return c, errs.Wrap(errs.Invalid, err)
}
