package table

import (
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	// formulaMarks are the characters that make a spreadsheet run a cell.
	formulaMarks = "-=+@＝＋－＠"
	separators   = ",;\t\r\n"
)

// A spreadsheet that splits on another separator ignores a quote in the middle of
// its cell, so any separator in a text can start a cell. It may also drop quotes
// and spaces there.
var innerFormula = regexp.MustCompile(`([` + separators + `][ "]*)([` + formulaMarks + `])`)

type csvWriter struct {
	lineBuffer
	clock
}

// newCSV returns a writer of RFC 4180 CSV, as Excel expects it: a byte order mark
// says UTF-8, and an apostrophe goes before a text that would pass for a formula.
func newCSV(w io.Writer, columns []string) Writer {
	c := &csvWriter{lineBuffer: lineBuffer{w: w}}
	c.text = append(c.text, "\uFEFF"+strings.Join(columns, ",")+"\r\n"...)
	return c
}

// Each cell ends in a comma, and EndRow takes back the last.
func (c *csvWriter) Empty() { c.text = append(c.text, ',') }

func (c *csvWriter) Number(n int64) { c.text = append(strconv.AppendInt(c.text, n, 10), ',') }

func (c *csvWriter) Bool(b bool) { c.text = append(strconv.AppendBool(c.text, b), ',') }

func (c *csvWriter) Time(t time.Time) { c.text = append(append(c.text, c.format(t)...), ',') }

func (c *csvWriter) Lines(text string) { c.Text(onOneLine(text)) }

func (c *csvWriter) Words(words []string) { c.Text(strings.Join(words, ", ")) }

func (c *csvWriter) Numbers(numbers []byte) {
	c.text = append(appendNumbers(c.text, numbers, ' '), ',')
}

func (c *csvWriter) Text(text string) {
	if first, size := utf8.DecodeRuneInString(text); size > 0 && first != utf8.RuneError && strings.ContainsRune(formulaMarks+"\t\r", first) {
		text = "'" + text
	}
	if strings.ContainsAny(text, `"`+separators) {
		text = innerFormula.ReplaceAllString(text, "$1'$2")
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	c.text = append(append(c.text, text...), ',')
}

func (c *csvWriter) EndRow() error {
	c.text = c.text[:len(c.text)-1]
	return c.endLine("\r\n")
}
