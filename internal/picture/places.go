package picture

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

var parts = [...]puzzle.Part{puzzle.Cell, puzzle.Dot, puzzle.Horizontal, puzzle.Vertical}

// FormatPlaces names places as pages and their scripts do: the part's initial,
// the row and the column, such as "h1.2 c3.4".
func FormatPlaces(places []puzzle.Place) string {
	text := make([]byte, 0, len("h128.128 ")*len(places))
	for _, p := range places {
		text = append(text, p.Part[0])
		text = append(strconv.AppendInt(text, int64(p.Row), 10), '.')
		text = append(strconv.AppendInt(text, int64(p.Column), 10), ' ')
	}
	return strings.TrimSuffix(string(text), " ")
}

// ParsePlaces reads what [FormatPlaces] wrote.
func ParsePlaces(text string) ([]puzzle.Place, error) {
	const most = (2*puzzle.MaxSide + 1) * (2*puzzle.MaxSide + 1)
	var places []puzzle.Place
	for name := range strings.FieldsSeq(text) {
		p, ok := parsePlace(name)
		switch {
		case !ok:
			return nil, fmt.Errorf("%.20q is not a place on a board", name)
		case len(places) == most:
			return nil, fmt.Errorf("no board has more than %d places", most)
		}
		places = append(places, p)
	}
	return places, nil
}

func parsePlace(name string) (puzzle.Place, bool) {
	rowText, columnText, _ := strings.Cut(name[1:], ".")
	row, rowErr := strconv.Atoi(rowText)
	column, columnErr := strconv.Atoi(columnText)
	for _, part := range parts {
		if part[0] == name[0] {
			return puzzle.Place{Part: part, Row: row, Column: column}, rowErr == nil && columnErr == nil
		}
	}
	return puzzle.Place{}, false
}
