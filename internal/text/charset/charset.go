// Package charset turns a file's bytes into text. A byte order mark says UTF-8 or
// UTF-16, and a file without one is UTF-8. Nothing is guessed: bytes that are not
// UTF-8 stay as they are, since they may stand where they do no harm, as in a comment.
package charset

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// Advice is for someone whose file is in another encoding.
const Advice = "save it as UTF-8"

// Decode returns the text of a file, without its byte order mark.
func Decode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad UTF-16 is replaced
	return text
}

// NewReader is [Decode] for a stream.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// UnixLines ends every line with "\n", where it ended with "\r\n" or "\r".
func UnixLines(text string) string { return unixLines.Replace(text) }

var unixLines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Check refuses a decoded text that was saved in another encoding.
func Check(text []byte) error {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return errs.Errorf(errs.Invalid, "line %d of the file is not UTF-8 text: %s (in Excel, as CSV UTF-8)", number, Advice)
		}
	}
	return nil
}
