package roster

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"

	"github.com/xuri/excelize/v2"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/files/zipfile"
	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// Limits on a workbook.
const (
	maxParts    = 1000
	maxUnpacked = 32 << 20
	maxCells    = 2_000_000
)

// A sheet is one way to read a file as rows: a sheet of a workbook, or a text split at
// one of the separators. The headings tell which is the roster.
type sheet struct {
	rows  []row
	split bool  // from a text
	err   error // which ended the rows early
}

type row struct {
	line  int
	cells []string
}

var errNoWorkbook = errs.Errorf(errs.Invalid, "the roster is not a whole Excel workbook, or has a password: save it as .xlsx or as CSV")

func readSheets(data []byte) ([]sheet, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(data)
	case bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")): // .xls, or any workbook with a password
		return nil, errNoWorkbook
	}
	text := charset.Decode(data)
	text = []byte(charset.UnixLines(string(text)))
	if err := charset.Check(text); err != nil {
		return nil, err
	}
	// The comma comes last, so that a list of one column keeps "Silva, Ana" whole.
	return []sheet{splitText(text, '\t'), splitText(text, ';'), splitText(text, ',')}, nil
}

func splitText(text []byte, separator rune) sheet {
	s, r := sheet{split: true}, csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	for {
		cells, err := r.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			s.err = errs.Errorf(errs.Invalid, "line %d of the roster has a stray quotation mark: remove it, or save the file from a spreadsheet", bad.StartLine)
		}
		if err != nil {
			return s
		}
		line, _ := r.FieldPos(0)
		s.rows = append(s.rows, row{line, cells})
	}
}

func readWorkbook(data []byte) (sheets []sheet, err error) {
	parts, err := zipfile.Open(bytes.NewReader(data), int64(len(data)), maxParts)
	if err != nil {
		return nil, errNoWorkbook
	}
	if zipfile.Size(parts.File) > maxUnpacked {
		return nil, errTooLarge
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil || book.SheetCount == 0 {
		return nil, errNoWorkbook
	}
	defer book.Close()
	room := maxCells
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); visible {
			rows, err := readRows(book, name, &room)
			if err != nil {
				return nil, err
			}
			sheets = append(sheets, sheet{rows: rows})
		}
	}
	return sheets, nil
}

var errTooLarge = errs.Errorf(errs.TooLarge, "the workbook is too large for a roster: save only its sheet of people, as CSV")

// readRows reads cells as they are shown, which keeps the zeros of a number in the format
// 00000. A long number may be shown rounded, and is then read as it is stored.
func readRows(book *excelize.File, name string, room *int) (all []row, err error) {
	rows, err := book.Rows(name)
	if err != nil {
		return nil, errNoWorkbook
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, errNoWorkbook
		}
		if *room -= len(cells) + 1; *room < 0 {
			return nil, errTooLarge
		}
		for i, cell := range cells {
			if rounded.MatchString(cell) {
				at, _ := excelize.CoordinatesToCellName(i+1, line) // it has just been read there
				if stored, err := book.GetCellValue(name, at, excelize.Options{RawCellValue: true}); err == nil && len(stored) <= 15 {
					cells[i] = stored // Excel keeps only 15 digits
				}
			}
		}
		if len(cells) > 0 {
			all = append(all, row{line, cells})
		}
	}
	return all, nil
}
