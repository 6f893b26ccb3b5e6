package table

import (
	"io"

	"github.com/contestarchive/contest-archive/internal/text/typed"
)

// A Format is one way to write a table.
type Format struct {
	Name        string // in a query or a flag; also the extension of its files
	Title       string
	ContentType string
	Binary      bool // not for a terminal
	New         func(w io.Writer, columns []string) Writer
}

// The formats.
var (
	CSV       = Format{"csv", "CSV", "text/csv; charset=utf-8", false, newCSV}
	XLSX      = Format{"xlsx", "Excel workbook", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", true, newXLSX}
	JSONLines = Format{"jsonl", "JSON Lines", "application/x-ndjson", false, newJSONLines}
)

// Formats lists the formats, the default first.
var Formats = []Format{CSV, XLSX, JSONLines}

// FindFormat returns the format with a name, or the default for none.
func FindFormat(name string) (Format, error) {
	return typed.Choose("format", name, Formats, func(f Format) string { return f.Name })
}
