package table

import (
	"fmt"
	"strings"
	"time"
)

// A row gathers cells as a spreadsheet shows them: each is nil, an int64, a float64,
// a bool, a time or a string.
type row struct{ cells []any }

func (r *row) add(cell any) { r.cells = append(r.cells, cell) }

// take returns the cells, and starts the next row in their place.
func (r *row) take() []any {
	cells := r.cells
	r.cells = cells[:0]
	return cells
}

func (r *row) Empty()               { r.add(nil) }
func (r *row) Number(n int64)       { r.add(n) }
func (r *row) Decimal(n float64)    { r.add(n) }
func (r *row) Bool(b bool)          { r.add(b) }
func (r *row) Time(t time.Time)     { r.add(t.UTC().Truncate(time.Millisecond)) }
func (r *row) Words(words []string) { r.Text(strings.Join(words, ", ")) }
func (r *row) Numbers(list []byte)  { r.Text(strings.Trim(fmt.Sprintf("%d", list), "[]")) }

func (r *row) Lines(text string) {
	r.Text(strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", " "))
}

func (r *row) Text(text string) {
	if text == "" {
		r.Empty()
		return
	}
	r.add(text)
}
