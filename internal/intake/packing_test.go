package intake_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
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

func finish(w io.Closer, packed *bytes.Buffer) []byte {
	must(0, w.Close())
	return packed.Bytes()
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w := must(gzip.NewWriterLevel(&packed, gzip.BestSpeed))
	must(w.Write(data))
	return finish(w, &packed)
}

// zipped packs pairs of a name and a content.
func zipped(files ...string) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		header := &zip.FileHeader{Name: file[0]}
		if len(file[1]) > 1000 {
			header.Method = zip.Deflate
		}
		must(io.WriteString(must(w.CreateHeader(header)), file[1]))
	}
	return finish(w, &packed)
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
