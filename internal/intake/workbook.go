package intake

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/xuri/excelize/v2"

	"github.com/contestarchive/contest-archive/internal/files/zipfile"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const (
	// maxBookParts limits the parts of a workbook besides its sheets and pictures.
	// excelize streams a sheet, but builds these at many times their size.
	maxBookParts = 4 << 20
	maxSheets    = 16 // to search for one that holds an input
)

// readWorkbook returns the first visible sheet that looks like an input, or else the
// first that holds anything, as a line a row.
func readWorkbook(data []byte, parts []*zip.File, known puzzle.Problems) (decoding, error) {
	if zipfile.Size(parts) > puzzle.MaxBytes {
		return decoding{}, unpack.ErrTooLarge
	}
	streamed := func(part *zip.File) bool { return hasPrefix([]byte(part.Name), "xl/worksheets/", "xl/media/") }
	if zipfile.Size(slices.DeleteFunc(parts, streamed)) > maxBookParts {
		return decoding{}, malformed("this workbook is past the limit of %s of strings and styles: save the sheet as .csv", humanize.IBytesN(maxBookParts, 1))
	}
	d, err := pickSheet(data, known)
	if err != nil && !errors.Is(err, unpack.ErrTooLarge) {
		return decoding{}, malformed("this .xlsx file is damaged: %v", err)
	}
	return d, err
}

func pickSheet(data []byte, known puzzle.Problems) (d decoding, err error) {
	defer func() {
		// excelize trusts some of the indexes that a workbook holds.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: puzzle.MaxBytes, UnzipXMLSizeLimit: puzzle.MaxBytes, // equal, so no temporary files
	})
	if err != nil {
		return d, err
	}
	defer book.Close()

	sheets := book.GetSheetList()
	for _, sheet := range sheets[:min(len(sheets), maxSheets)] {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		next := decoding{sheet: fmt.Sprintf("Read only the sheet “%s”, of %d in the workbook.", Spell(sheet), len(sheets))}
		if len(sheets) == 1 {
			next.sheet = fmt.Sprintf("Read the sheet “%s” of the workbook.", Spell(sheet))
		}
		if next.text, err = sheetText(book, sheet); err != nil {
			return decoding{}, err
		}
		if next.unifyLineEnds(); len(bytes.TrimSpace(next.text)) == 0 {
			continue
		}
		// Sheets share strings, so sixteen large ones can come of a small file.
		if len(sheets) == 1 || known == nil || len(next.text) > smallFile {
			return next, nil
		}
		if isInput, _ := Open(known, next.text).IsMeantAsInput(""); isInput {
			return next, nil
		}
		if d.text == nil {
			d = next
		}
	}
	return d, nil
}

func sheetText(book *excelize.File, sheet string) ([]byte, error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var text []byte
	for rows.Next() {
		// A cell's display format could round a row of tiles, or put commas in it.
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		for i, cell := range cells {
			if i > 0 {
				text = append(text, '\t')
			}
			// Cells share strings, so the file's size does not bound the text.
			if text = append(text, strings.ToValidUTF8(cell, "\uFFFD")...); len(text) > puzzle.MaxBytes {
				return nil, unpack.ErrTooLarge
			}
		}
		if text = append(text, '\n'); len(text) > puzzle.MaxBytes {
			return nil, unpack.ErrTooLarge
		}
	}
	return text, rows.Error()
}
