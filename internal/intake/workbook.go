package intake

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/xuri/excelize/v2"

	"github.com/contestarchive/contest-archive/internal/unpack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const (
	// maxBookParts limits the parts of a workbook besides its sheets and pictures.
	// excelize streams a sheet, but builds these at many times their size.
	maxBookParts = 4 << 20
	maxSheets    = 16 // to search for one that is not empty
)

// readWorkbook returns the first visible sheet that holds anything, as a line a
// row.
func readWorkbook(data []byte) (decoding, error) {
	if err := checkParts(data); err != nil {
		return decoding{}, err
	}
	d, err := firstSheet(data)
	if err != nil && !errors.Is(err, unpack.ErrTooLarge) {
		return decoding{}, malformed("this .xlsx file is damaged: %v", err)
	}
	return d, err
}

// checkParts holds a workbook to the limits, going by the sizes that it states:
// package zip refuses a part that is larger than it says.
func checkParts(data []byte) error {
	parts, _ := unpack.ZipFiles(data) // IsWorkbook has listed them
	var all, built uint64
	for _, part := range parts {
		size := min(part.UncompressedSize64, puzzle.MaxBytes+1)
		all += size
		if !hasPrefix([]byte(part.Name), "xl/worksheets/", "xl/media/") {
			built += size
		}
	}
	switch {
	case all > puzzle.MaxBytes:
		return unpack.ErrTooLarge
	case built > maxBookParts:
		return malformed("this workbook is past the limit of %s of strings and styles: save the sheet as .csv", humanize.IBytesN(maxBookParts, 1))
	}
	return nil
}

func firstSheet(data []byte) (d decoding, err error) {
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
		if d.text, err = sheetText(book, sheet); err != nil {
			return d, err
		}
		if len(bytes.TrimSpace(d.text)) > 0 {
			d.sheet = fmt.Sprintf("Read the sheet “%s” of the workbook.", Spell(sheet))
			if len(sheets) > 1 {
				d.sheet = fmt.Sprintf("Read only the sheet “%s”, of %d in the workbook.", Spell(sheet), len(sheets))
			}
			break
		}
	}
	d.unifyLineEnds()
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
