package table

import (
	"io"
	"strconv"
	"strings"
)

// A lineBuffer gathers whole rows of text, and writes many at a time.
type lineBuffer struct {
	w    io.Writer
	text []byte
}

func (b *lineBuffer) endLine(ending string) error {
	if b.text = append(b.text, ending...); len(b.text) < 64<<10 {
		return nil
	}
	return b.Finish()
}

func (b *lineBuffer) Finish() error {
	_, err := b.w.Write(b.text)
	b.text = b.text[:0]
	return err
}

func (b *lineBuffer) Close() error { return nil }

func appendNumbers(text, numbers []byte, separator byte) []byte {
	for i, n := range numbers {
		if i > 0 {
			text = append(text, separator)
		}
		text = strconv.AppendUint(text, uint64(n), 10)
	}
	return text
}

func onOneLine(text string) string {
	return strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", " ")
}
