package archive

import (
	"context"
	"io"

	"github.com/contestarchive/contest-archive/internal/table"
	"github.com/contestarchive/contest-archive/internal/typed"
)

// An ExportFormat is one way to take submissions out of the archive.
type ExportFormat struct {
	Name        string
	Title       string
	FileName    string
	ContentType string
	Binary      bool

	write func(a *Archive, ctx context.Context, w io.Writer, f Filter) error
}

// ExportFormats lists the formats, the default first.
var ExportFormats = []ExportFormat{
	{"csv", "CSV", "verdicts.csv", "text/csv; charset=utf-8", false, asTable(table.CSV)},
	{"xlsx", "Excel workbook", "verdicts.xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", true, asTable(table.XLSX)},
	{"jsonl", "JSON Lines", "verdicts.jsonl", "application/x-ndjson", false, asTable(table.JSONLines)},
	{"testdata", "Test data for a contest system", "testdata.zip", "application/zip", true, (*Archive).writeTestData},
	{"bundle", "Bundle for another archive, with hidden ones", "archive.bundle", "application/gzip", true, (*Archive).writeBundle},
}

// FindExportFormat returns the format with a name, or the default for none.
func FindExportFormat(name string) (ExportFormat, error) {
	var names []string
	for _, format := range ExportFormats {
		if format.Name == name || name == "" {
			return format, nil
		}
		names = append(names, format.Name)
	}
	return ExportFormat{}, typed.Choice("format", name, names)
}

// Export writes the submissions that a filter picks. After an error, whatever it
// wrote is incomplete, and the caller must not let that pass for the whole.
func (a *Archive) Export(ctx context.Context, w io.Writer, format ExportFormat, f Filter) error {
	return format.write(a, ctx, w, f)
}
