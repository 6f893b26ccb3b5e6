package intake

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func isWorkbook(data []byte) bool { return zipHolds(data, "xl/workbook.xml") }

// readWorkbook returns the first visible sheet that holds anything, as a line a
// row.
func readWorkbook(data []byte) (decoding, error) {
	d, err := firstSheet(data)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return d, malformed("this .xlsx file is damaged: %v", err)
	}
	return d, err
}

func firstSheet(data []byte) (d decoding, err error) {
	defer func() {
		// excelize trusts some of the indexes that a workbook holds.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	if !zipFits(data) {
		return d, ErrTooLarge
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: puzzle.MaxBytes, UnzipXMLSizeLimit: puzzle.MaxBytes, // equal, so no temporary files
	})
	if err != nil {
		return d, err
	}
	defer book.Close()

	sheets := book.GetSheetList()
	for _, sheet := range sheets {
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
				return nil, ErrTooLarge
			}
		}
		if text = append(text, '\n'); len(text) > puzzle.MaxBytes {
			return nil, ErrTooLarge
		}
	}
	return text, rows.Error()
}
