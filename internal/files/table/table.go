// Package table writes rows of typed cells as CSV, JSON Lines or an Excel
// workbook. In each of them a person's text stays text.
package table

import "time"

// A Writer takes a table a cell at a time, in the order of its columns. It
// keeps its first error for [Writer.EndRow] or [Writer.Finish].
type Writer interface {
	Empty()
	Number(n int64)
	Bool(b bool)
	Time(t time.Time)
	Text(text string)
	// Lines is a text that a spreadsheet shows on one line.
	Lines(text string)
	// Words and Numbers are lists: arrays in JSON, and otherwise one cell.
	Words(words []string)
	Numbers(numbers []byte)

	EndRow() error
	// Finish completes the table. One that is only closed stays incomplete.
	Finish() error
	Close() error
}

// timeLayout is RFC 3339 with three decimals, so that times sort as text.
const timeLayout = "2006-01-02T15:04:05.000Z"

// A clock formats times, which mostly repeat from row to row.
type clock struct {
	last      time.Time
	formatted []byte
}

func (c *clock) format(t time.Time) []byte {
	if c.formatted == nil || !t.Equal(c.last) {
		c.last, c.formatted = t, t.UTC().AppendFormat(c.formatted[:0], timeLayout)
	}
	return c.formatted
}

// FormatTime writes a time as the API and the exports do.
func FormatTime(t time.Time) string { return t.UTC().Format(timeLayout) }
