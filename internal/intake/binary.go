package intake

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// binaryKind says what a file is, and what to do about it, if it starts as a
// well-known kind of file that is no input.
func binaryKind(data []byte) string {
	const asText = ": save the boards as plain text"
	switch {
	case hasPrefix(data, "%PDF-"):
		return "a PDF, not an input: copy the boards out of it as text"
	case hasPrefix(data, "\x89PNG", "\xFF\xD8\xFF", "GIF87a", "GIF89a", "II*\x00", "MM\x00*"),
		hasAt(data, 8, "WEBP") && hasPrefix(data, "RIFF"),
		hasAt(data, 6, "\x00\x00\x00\x00") && hasPrefix(data, "BM"),
		hasAt(data, 4, "ftyp") && data[0] == 0:
		return "a picture, not an input: type or paste the board as text"
	case hasPrefix(data, `{\rtf`):
		return "a rich text document" + asText
	case hasPrefix(data, "\xD0\xCF\x11\xE0"):
		return "an older or password-protected Office file: save it as .xlsx or .csv"
	case isDocument(data):
		return "an office document" + asText + ", .csv or .xlsx"
	case hasPrefix(data, "\x7FELF", "MZ\x90", "\xCF\xFA\xED\xFE", "\xCA\xFE\xBA\xBE"):
		return "a compiled program: the archive takes inputs, and `archive stress` tests programs"
	case isZip(data), isTar(data):
		return "an archive of files, not one input: unpack it, or give it to `archive submit`"
	case hasPrefix(data, "7z\xBC\xAF", "Rar!\x1A", "\xFD7zXZ", "\x28\xB5\x2F\xFD"), hasAt(data, 4, "1AY&SY"):
		return "packed in a way that the archive cannot open: use .zip, .gz or .tar.gz"
	}
	return ""
}

// isBinary tells a binary file from a text with a stray control character,
// which deserves an error at its place. One byte in ten of random data is one.
func isBinary(text []byte) bool {
	start, controls := head(text), 0
	for _, c := range start {
		if c < '\t' || '\r' < c && c < ' ' {
			controls++
		}
	}
	return controls > max(3, len(start)/20)
}

func hasAt(data []byte, offset int, text string) bool {
	return offset < len(data) && hasPrefix(data[offset:], text)
}

func isGzip(data []byte) bool { return hasPrefix(data, "\x1F\x8B") }
func isZip(data []byte) bool  { return hasPrefix(data, "PK\x03\x04", "PK\x05\x06") }
func isTar(data []byte) bool  { return hasAt(data, 257, "ustar\x00") || hasAt(data, 257, "ustar  \x00") }

// isDocument reports whether data is the kind of zip file that office programs
// save.
func isDocument(data []byte) bool {
	return zipHolds(data, "[Content_Types].xml") || isZip(data) && hasAt(data, 30, "mimetypeapplication/")
}

// unwrap returns the content of a .gz file, and any other file as it is.
func unwrap(data []byte) ([]byte, error) {
	if len(data) > puzzle.MaxBytes {
		return nil, ErrTooLarge
	}
	if !isGzip(data) {
		return data, nil
	}
	content, err := gunzip(data, newAllowance())
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return nil, malformed("this .gz file is damaged: %v", err)
	}
	return content, err
}

// gunzip unpacks twice, first only to count, so that a file past the limit
// takes no memory and any other takes just its size.
func gunzip(data []byte, left *allowance) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	size, err := io.Copy(io.Discard, io.LimitReader(left.meter(r), left.bytes+1))
	if err != nil {
		return nil, err
	}
	if err := r.Reset(bytes.NewReader(data)); err != nil {
		return nil, err
	}
	return left.read(r, size)
}
