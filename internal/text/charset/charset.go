// Package charset reads the encodings that stored puzzle inputs and outputs may
// have: UTF-32, UTF-16 with no mark and Windows-1252, besides those that a byte
// order mark names. The list is closed. Any other text needs only
// [unicode.BOMOverride].
package charset

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// An Encoding says in words how a text was saved. It is empty for plain UTF-8.
type Encoding string

// The encodings.
const (
	MarkedUTF8  Encoding = "a byte order mark"
	UTF16       Encoding = "UTF-16 encoding"
	UTF32       Encoding = "UTF-32 encoding"
	Windows1252 Encoding = "a legacy encoding (read as Windows-1252)"
)

// Decode returns data as UTF-8, and data itself if it is that already. It reports
// false if reading Windows-1252 would give more than limit bytes.
func Decode(data []byte, limit int) (text []byte, saved Encoding, ok bool) {
	var zeros [2]int // UTF-16 has a zero byte in each ASCII character
	start := data[:min(len(data), 4096)]
	for i, c := range start {
		if c == 0 {
			zeros[i%2]++
		}
	}
	zerosAt := func(i int) bool { return zeros[i] > max(1, len(start)/4) && zeros[1-i] <= zeros[i]/8 }
	decoder := unicode.BOMOverride(transform.Nop)
	switch mark := string(data[:min(len(data), 4)]); {
	case mark == "\xFF\xFE\x00\x00", mark == "\x00\x00\xFE\xFF":
		decoder, saved = utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder(), UTF32
	case bytes.HasPrefix(data, []byte("\xFF\xFE")), bytes.HasPrefix(data, []byte("\xFE\xFF")):
		saved = UTF16
	case zerosAt(0):
		decoder, saved = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder(), UTF16
	case zerosAt(1):
		decoder, saved = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder(), UTF16
	case bytes.HasPrefix(data, []byte("\uFEFF")):
		saved = MarkedUTF8
	}
	if saved != "" {
		data, _, _ = transform.Bytes(decoder, data) // these decoders replace what they cannot read
	}
	if utf8.Valid(data) {
		return data, saved, true
	}

	// Only the bytes that are not UTF-8 are read as Windows-1252. One may become
	// three, so the size is counted before anything is allocated.
	size := 0
	each := func(use func(rune)) {
		for rest := data; len(rest) > 0; {
			c, n := utf8.DecodeRune(rest)
			if c == utf8.RuneError && n == 1 {
				c = charmap.Windows1252.DecodeByte(rest[0])
			}
			use(c)
			rest = rest[n:]
		}
	}
	if each(func(c rune) { size += utf8.RuneLen(c) }); size > limit {
		return nil, Windows1252, false
	}
	text = make([]byte, 0, size)
	each(func(c rune) { text = utf8.AppendRune(text, c) })
	return text, Windows1252, true
}
