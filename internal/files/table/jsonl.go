package table

import (
	"bufio"
	"encoding/json"
	"io"
	"time"
)

type jsonWriter struct {
	row
	out  *bufio.Writer
	keys []string // each with the punctuation around it
}

// newJSONLines returns a writer of one JSON object a line, with null for an empty
// cell. A map would lose the order of the columns, so each cell is encoded alone.
func newJSONLines(w io.Writer, columns []string) Writer {
	j := &jsonWriter{out: bufio.NewWriterSize(w, bufferSize)}
	before := "{"
	for _, name := range columns {
		key, _ := json.Marshal(name) // a string always encodes
		j.keys, before = append(j.keys, before+string(key)+":"), ","
	}
	return j
}

func (j *jsonWriter) Time(t time.Time)     { j.add(FormatTime(t)) }
func (j *jsonWriter) Text(text string)     { j.add(text) }
func (j *jsonWriter) Lines(text string)    { j.add(text) }
func (j *jsonWriter) Words(words []string) { j.add(append([]string{}, words...)) }

func (j *jsonWriter) Numbers(list []byte) {
	numbers := make([]int, len(list)) // bytes would be written in Base64
	for i, n := range list {
		numbers[i] = int(n)
	}
	j.add(numbers)
}

func (j *jsonWriter) EndRow() error {
	line := j.out.AvailableBuffer()
	for i, cell := range j.take() {
		value, err := json.Marshal(cell)
		if err != nil {
			return err
		}
		line = append(append(line, j.keys[i]...), value...)
	}
	_, err := j.out.Write(append(line, "}\n"...))
	return err
}

func (j *jsonWriter) Finish() error { return j.out.Flush() }
func (j *jsonWriter) Close() error  { return nil }
