package intake

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A decoding is a file as the person sees it: UTF-8, with LF ending each line.
type decoding struct {
	text     []byte // may be the file's own bytes
	encoding string // in words; empty for plain UTF-8
	lineEnds string // in words; empty for LF
	sheet    string // a note on the worksheet that the text came from
}

// Text returns a file as the person sees it, for showing and editing, with its
// lines as a [puzzle.InputError] counts them. A worksheet has a tab between its
// cells. Text reports false for a file that holds no text.
func Text(data []byte) (string, bool) {
	text, ok := visibleText(data)
	return string(text), ok
}

func visibleText(data []byte) ([]byte, bool) {
	data, err := unwrap(data)
	if err != nil {
		return nil, false
	}
	d, err := decode(data)
	return d.text, err == nil
}

func decode(data []byte) (decoding, error) {
	if isWorkbook(data) {
		return readWorkbook(data)
	}
	if kind := binaryKind(data); kind != "" {
		return decoding{}, malformed("this is %s", kind)
	}
	d := decoding{text: data}
	if wide, name := wideEncoding(data); wide != nil {
		text, err := wide.NewDecoder().Bytes(data)
		if err != nil {
			return d, malformed("this is damaged %s text: %v", name, err)
		}
		d.text, d.encoding = text, name+" encoding"
	} else if text, ok := bytes.CutPrefix(data, []byte("\uFEFF")); ok {
		d.text, d.encoding = text, "a byte order mark"
	}
	if isBinary(d.text) {
		return d, malformed("this is a binary file, not text")
	}
	if !utf8.Valid(d.text) {
		text, err := toUTF8(d.text)
		if err != nil {
			return d, err
		}
		d.text, d.encoding = text, "a legacy encoding (read as Windows-1252)"
	}
	d.unifyLineEnds()
	return d, nil
}

// wideEncoding recognises UTF-16 and UTF-32. Without a mark, UTF-16 shows in
// the zero byte of each ASCII character.
func wideEncoding(data []byte) (encoding.Encoding, string) {
	switch {
	case hasPrefix(data, "\xFF\xFE\x00\x00", "\x00\x00\xFE\xFF"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "UTF-32"
	case hasPrefix(data, "\xFF\xFE", "\xFE\xFF"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16"
	}
	var zeros [2]int
	start := head(data)
	for i, c := range start {
		if c == 0 {
			zeros[i%2]++
		}
	}
	for i, order := range []unicode.Endianness{unicode.BigEndian, unicode.LittleEndian} {
		if zeros[i] > max(1, len(start)/4) && zeros[1-i] <= zeros[i]/8 {
			return unicode.UTF16(order, unicode.IgnoreBOM), "UTF-16"
		}
	}
	return nil, ""
}

// mended yields the characters of text, with each byte that is not UTF-8 read as
// Windows-1252. That is right for the dashes and no-break spaces of most code
// pages, and a title in any other still comes out as letters.
func mended(text []byte) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		for rest := text; len(rest) > 0; {
			c, size := utf8.DecodeRune(rest)
			if c == utf8.RuneError && size == 1 {
				c = charmap.Windows1252.DecodeByte(rest[0])
			}
			if !yield(c) {
				return
			}
			rest = rest[size:]
		}
	}
}

// toUTF8 counts before it allocates, because one byte may become three.
func toUTF8(text []byte) ([]byte, error) {
	size := 0
	for c := range mended(text) {
		if size += utf8.RuneLen(c); size > puzzle.MaxBytes {
			return nil, ErrTooLarge
		}
	}
	converted := make([]byte, 0, size)
	for c := range mended(text) {
		converted = utf8.AppendRune(converted, c)
	}
	return converted, nil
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
	for _, prefix := range prefixes {
		if bytes.HasPrefix(data, []byte(prefix)) {
			return true
		}
	}
	return false
}
