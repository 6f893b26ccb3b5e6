// Package table writes rows of typed cells as CSV, JSON Lines or an Excel
// workbook. In each of them a person's text stays text.
package table

import "time"

// A Writer takes a table a cell at a time, in the order of its columns. It
// keeps its first error for [Writer.EndRow] or [Writer.Finish].
type Writer interface {
	Empty()
	Number(n int64)
	Decimal(n float64)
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

// bufferSize is how much of a table is written at a time.
const bufferSize = 64 << 10

// FormatTime writes a time as the API and the exports do: RFC 3339 with three
// decimals, so that times sort as text.
func FormatTime(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }
