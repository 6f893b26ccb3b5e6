package intake

import (
	"bytes"
	"slices"

	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/text/charset"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A decoding is a file as the person sees it: UTF-8, with LF ending each line.
type decoding struct {
	text     []byte // may be the file's own bytes
	encoding charset.Encoding
	lineEnds string // in words; empty for LF
	sheet    string // a note on the worksheet that the text came from
}

// Text returns the file as the person sees it, with its lines as a
// [puzzle.InputError] counts them, and how it was saved. A worksheet has a tab
// between its cells. Text reports false for a file that holds no text.
func (doc *Document) Text() (text []byte, saved charset.Encoding, ok bool) {
	d, err := doc.decoded()
	return d.text, d.encoding, err == nil
}

// decode takes the known problems to pick a sheet of a workbook.
func decode(data []byte, known puzzle.Problems) (decoding, error) {
	if unpack.IsWorkbook(data) {
		return readWorkbook(data, known)
	}
	if kind := binaryKind(data); kind != "" {
		return decoding{}, malformed("this is %s", kind)
	}
	text, encoding, ok := charset.Decode(data, puzzle.MaxBytes)
	d := decoding{text: text, encoding: encoding}
	switch {
	case isBinary(text), !ok && isBinary(data):
		return decoding{}, malformed("this is a binary file, not text")
	case !ok:
		return d, unpack.ErrTooLarge
	}
	d.unifyLineEnds()
	return d, nil
}

func (d *decoding) unifyLineEnds() {
	for _, end := range [...]struct{ text, name string }{
		{"\r\n", "CRLF"}, {"\r", "CR"}, {"\u0085", "Unicode"}, {"\u2028", "Unicode"}, {"\u2029", "Unicode"},
	} {
		if !bytes.Contains(d.text, []byte(end.text)) {
			continue
		}
		d.text = bytes.ReplaceAll(d.text, []byte(end.text), []byte("\n"))
		if d.lineEnds != "" {
			end.name = "mixed"
		}
		d.lineEnds = end.name + " line ends"
	}
}

// head returns as much of a file as is needed to tell what it is.
func head(data []byte) []byte { return data[:min(len(data), 4096)] }

func hasPrefix(data []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) })
}
