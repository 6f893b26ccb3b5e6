package intake_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// must is for writing to memory, which fails only if a test is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// workbook puts a table with tabs in a sheet, with numbers as numbers.
func workbook(t testing.TB, table string) []byte {
	t.Helper()
	book := excelize.NewFile()
	for n, line := range strings.Split(table, "\n") {
		var row []any
		for cell := range strings.SplitSeq(line, "\t") {
			if number, err := strconv.Atoi(cell); err == nil {
				row = append(row, number)
			} else {
				row = append(row, cell)
			}
		}
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", n+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	return must(book.WriteToBuffer()).Bytes()
}
