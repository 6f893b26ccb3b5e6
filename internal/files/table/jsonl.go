package table

import (
	"encoding/json"
	"io"
	"strconv"
	"time"
)

type jsonWriter struct {
	lineBuffer
	clock
	keys   []string // each with the punctuation around it
	column int
}

// newJSONLines returns a writer of one JSON object a line, with null for an empty
// cell.
func newJSONLines(w io.Writer, columns []string) Writer {
	j := &jsonWriter{lineBuffer: lineBuffer{w: w}}
	before := "{"
	for _, name := range columns {
		j.keys = append(j.keys, string(appendString([]byte(before), name))+":")
		before = ","
	}
	return j
}

// key returns the text with the next cell's key added.
func (j *jsonWriter) key() []byte {
	j.column++
	return append(j.text, j.keys[j.column-1]...)
}

func (j *jsonWriter) Empty() { j.text = append(j.key(), "null"...) }

func (j *jsonWriter) Number(n int64) { j.text = strconv.AppendInt(j.key(), n, 10) }

func (j *jsonWriter) Bool(b bool) { j.text = strconv.AppendBool(j.key(), b) }

func (j *jsonWriter) Time(t time.Time) {
	j.text = append(append(append(j.key(), '"'), j.format(t)...), '"')
}

func (j *jsonWriter) Text(text string) { j.text = appendString(j.key(), text) }

func (j *jsonWriter) Lines(text string) { j.Text(text) }

func (j *jsonWriter) Numbers(numbers []byte) {
	j.text = append(appendNumbers(append(j.key(), '['), numbers, ','), ']')
}

func (j *jsonWriter) Words(words []string) {
	j.text = append(j.key(), '[')
	for i, word := range words {
		if i > 0 {
			j.text = append(j.text, ',')
		}
		j.text = appendString(j.text, word)
	}
	j.text = append(j.text, ']')
}

func (j *jsonWriter) EndRow() error {
	j.column = 0
	return j.endLine("}\n")
}

// appendString writes plain ASCII itself, which is nearly every cell, and leaves
// the rest to package json.
func appendString(out []byte, text string) []byte {
	quoted := append(out, '"') //nolint:gocritic // out is kept for the other way
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n':
			quoted = append(quoted, `\n`...)
		case c < ' ' || c > '~' || c == '"' || c == '\\':
			encoded, _ := json.Marshal(text) // a string always encodes
			return append(out, encoded...)
		default:
			quoted = append(quoted, c)
		}
	}
	return append(quoted, '"')
}
