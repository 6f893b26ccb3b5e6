package table

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/xuri/excelize/v2"
)

const firstSheet = "Verdicts"

type xlsxWriter struct {
	row
	w       io.Writer
	book    *excelize.File
	columns []string
	maxRows int // of a sheet, with its header

	headerStyle, timeStyle int

	sheet *excelize.StreamWriter // nil before a sheet's first row
	count int                    // of sheets
	rows  int                    // on this sheet
}

// newXLSX returns a writer of an Excel workbook. Each sheet has a frozen header
// with filters, and the table goes on to a new one at Excel's limit on rows.
// Rows wait in temporary files, since a workbook can only be written whole.
func newXLSX(w io.Writer, columns []string) Writer {
	return &xlsxWriter{w: w, book: excelize.NewFile(), columns: columns, maxRows: excelize.TotalRows}
}

// EndRow writes a text as a string cell, which Excel never runs.
func (x *xlsxWriter) EndRow() error {
	if x.sheet == nil {
		if err := x.startSheet(); err != nil {
			return err
		}
	}
	for i, cell := range x.cells {
		if _, ok := cell.(time.Time); ok {
			x.cells[i] = excelize.Cell{StyleID: x.timeStyle, Value: cell}
		}
	}
	x.rows++
	err := x.sheet.SetRow(fmt.Sprint("A", x.rows), x.take())
	if err == nil && x.rows == x.maxRows {
		err = x.endSheet()
	}
	return err
}

func (x *xlsxWriter) startSheet() (err error) {
	name := firstSheet
	if x.count++; x.count == 1 {
		err = errors.Join(x.book.SetSheetName(x.book.GetSheetName(0), name), x.addStyles())
	} else {
		name = fmt.Sprint(firstSheet, " ", x.count)
		_, err = x.book.NewSheet(name)
	}
	if err != nil {
		return err
	}
	if x.sheet, err = x.book.NewStreamWriter(name); err != nil {
		return err
	}
	header := make([]any, len(x.columns))
	for i, column := range x.columns {
		header[i] = excelize.Cell{StyleID: x.headerStyle, Value: column}
		err = errors.Join(err, x.sheet.SetColWidth(i+1, i+1, x.width(i)))
	}
	x.rows = 1
	return errors.Join(err,
		x.sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		x.sheet.SetRow("A1", header))
}

func (x *xlsxWriter) addStyles() error {
	var errs [2]error
	x.headerStyle, errs[0] = x.book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	x.timeStyle, errs[1] = x.book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")})
	return errors.Join(errs[:]...)
}

// width fits a column to its heading and its filter button, and to the sheet's
// first row: Excel shows a date that does not fit as "####".
func (x *xlsxWriter) width(column int) float64 {
	width := len(x.columns[column]) + 4
	if column < len(x.cells) {
		switch cell := x.cells[column].(type) {
		case time.Time:
			width = max(width, 20)
		case string:
			width = max(width, min(len(cell)+4, 40))
		}
	}
	return float64(width)
}

func (x *xlsxWriter) endSheet() error {
	corner, err := excelize.CoordinatesToCellName(len(x.columns), x.rows)
	err = errors.Join(err, x.book.AutoFilter(x.sheet.Sheet, "A1:"+corner, nil), x.sheet.Flush())
	x.sheet = nil
	return err
}

func (x *xlsxWriter) Finish() (err error) {
	if x.count == 0 {
		err = x.startSheet()
	}
	if err == nil && x.sheet != nil {
		err = x.endSheet()
	}
	if err != nil {
		return err
	}
	// Left to itself, excelize makes the whole file in memory before it writes any.
	x.book.SetZipWriter(func(io.Writer) excelize.ZipWriter { return zip.NewWriter(x.w) })
	return x.book.Write(io.Discard)
}

// Close removes the temporary files.
func (x *xlsxWriter) Close() error { return x.book.Close() }
