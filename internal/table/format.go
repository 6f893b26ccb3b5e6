package table

import (
	"io"

	"github.com/contestarchive/contest-archive/internal/typed"
)

// A Format is one way to write a table.
type Format struct {
	Name        string // in a query or a flag; also the extension of its files
	Title       string
	ContentType string
	New         func(w io.Writer, columns []string) Writer
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{"csv", "CSV", "text/csv; charset=utf-8", CSV},
	{"xlsx", "Excel workbook", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", XLSX},
	{"jsonl", "JSON Lines", "application/x-ndjson", JSONLines},
}

// FindFormat returns the format with a name, or the default for none.
func FindFormat(name string) (Format, error) {
	var names []string
	for _, format := range Formats {
		if format.Name == name || name == "" {
			return format, nil
		}
		names = append(names, format.Name)
	}
	return Format{}, typed.Choice("format", name, names)
}
