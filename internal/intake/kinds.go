package intake

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"

	"github.com/contestarchive/contest-archive/internal/intake/unpack"
)

// binaryKind says what a file is, and what to do about it, if it is of a
// well-known kind that is no input.
func binaryKind(data []byte) string {
	// A board may start as a signature does: MZ is two colours, and a program.
	isOdd := func(c rune) bool {
		return c == utf8.RuneError || unicode.IsControl(c) && !unicode.IsSpace(c) && c != 0x1A
	}
	if !hasPrefix(data, "%", "{") && !bytes.ContainsFunc(head(data), isOdd) {
		return ""
	}
	if unpack.IsArchive("", data) {
		return "an archive of files, not one input: unpack it, or give it to `archive submit`"
	}
	if unpack.IsProgram(data) {
		return "a compiled program: the archive takes inputs, and `archive test` tests programs"
	}
	for kind := mimetype.Detect(data); kind != nil; kind = kind.Parent() {
		switch name := kind.String(); {
		case kind.Is("application/pdf"):
			return "a PDF, not an input: copy the boards out of it as text"
		case strings.HasPrefix(name, "image/"):
			return "a picture, not an input: type or paste the board as text"
		case kind.Is("text/rtf"):
			return "a rich text document: save the boards as plain text"
		case kind.Is("application/x-ole-storage"):
			return "an older or password-protected Office file: save it as .xlsx or .csv"
		case kind.Is("application/zip"):
			return "an office document: save the boards as plain text, .csv or .xlsx"
		case mimetype.EqualsAny(name, "application/x-7z-compressed", "application/vnd.rar", "application/x-xz", "application/zstd", "application/x-bzip2"):
			return "packed in a way that the archive cannot open: use .zip, .gz or .tar.gz"
		}
	}
	return ""
}

// isBinary tells a binary file from a text with a stray control character,
// which deserves an error at its place. In random data, one byte in ten is a
// control character.
func isBinary(text []byte) bool {
	start, controls := head(text), 0
	for _, c := range start {
		if c < '\t' || '\r' < c && c < ' ' {
			controls++
		}
	}
	return controls > max(3, len(start)/20)
}
