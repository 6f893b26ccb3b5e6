package intake

import (
	"bytes"
	"slices"

	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/text/charset"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A decoding is a file as the person sees it: UTF-8, with LF ending each line. A
// file in an old code page keeps its other bytes, which do no harm in a title.
type decoding struct {
	text     []byte
	encoding string // in words; empty without a byte order mark
	lineEnds string // in words; empty for LF
	sheet    string // a note on the worksheet that the text came from
}

// Text returns the file as the person sees it, with its lines as a
// [puzzle.InputError] counts them. A worksheet has a tab between its cells. Text
// reports false for a file that holds no text.
func (doc *Document) Text() (text []byte, ok bool) {
	d, err := doc.decoded()
	return d.text, err == nil
}

// IsInOtherEncoding reports whether a file, which is taken to be text, is neither
// UTF-8 nor UTF-16 with a byte order mark.
func IsInOtherEncoding(data []byte) bool {
	text, ok := Open(nil, data).Text()
	return !ok || charset.Check(text) != nil
}

// marks names the byte order marks, for a note.
var marks = map[string]string{"\uFEFF": "a byte order mark", "\xFF\xFE": "UTF-16 encoding", "\xFE\xFF": "UTF-16 encoding"}

// decode takes the known problems to pick a sheet of a workbook.
func decode(data []byte, known puzzle.Problems) (decoding, error) {
	if parts := unpack.WorkbookParts(data); parts != nil {
		return readWorkbook(data, parts, known)
	}
	if kind := binaryKind(data); kind != "" {
		return decoding{}, malformed("this is %s", kind)
	}
	d := decoding{text: data}
	for mark, name := range marks {
		if hasPrefix(data, mark) {
			d.text, d.encoding = charset.Decode(data), name
		}
	}
	switch {
	case isBinary(d.text):
		return decoding{}, malformed("this is a binary file, not text: if it is text in another encoding, %s", charset.Advice)
	case tidySize(d.text) > puzzle.MaxBytes:
		return decoding{}, unpack.ErrTooLarge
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
