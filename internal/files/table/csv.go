package table

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// formulaMarks are the characters that make a spreadsheet run a cell.
const formulaMarks = "-=+@＝＋－＠"

// A spreadsheet that splits on another separator ignores a quote in the middle of
// its cell, so any separator in a text can start a cell. It may also drop quotes
// and spaces there.
var formula = regexp.MustCompile(`(^|[,;\t\r\n][ "]*)([` + formulaMarks + `])`)

// guardFormulas puts an apostrophe before whatever would pass for a formula.
func guardFormulas(text string) string {
	if strings.ContainsAny(text, formulaMarks) {
		return formula.ReplaceAllString(text, "$1'$2")
	}
	return text
}

type csvWriter struct {
	row
	out *csv.Writer
}

// newCSV returns a writer of RFC 4180 CSV, with the byte order mark that tells
// Excel that it is UTF-8.
func newCSV(w io.Writer, columns []string) Writer {
	buffer := bufio.NewWriterSize(w, bufferSize)
	_, _ = buffer.WriteString("\uFEFF") // the buffer keeps any error for later
	c := &csvWriter{out: csv.NewWriter(buffer)}
	c.out.UseCRLF = true
	for _, name := range columns {
		c.Text(name)
	}
	_ = c.EndRow()
	return c
}

func (c *csvWriter) EndRow() error {
	record := make([]string, len(c.cells))
	for i, cell := range c.take() {
		switch cell := cell.(type) {
		case string:
			record[i] = guardFormulas(cell)
		case time.Time:
			record[i] = FormatTime(cell)
		case float64:
			record[i] = strconv.FormatFloat(cell, 'f', -1, 64)
		case int64, bool:
			record[i] = fmt.Sprint(cell)
		}
	}
	return c.out.Write(record)
}

func (c *csvWriter) Finish() error {
	c.out.Flush() // it has taken the buffer for its own
	return c.out.Error()
}

func (c *csvWriter) Close() error { return nil }
