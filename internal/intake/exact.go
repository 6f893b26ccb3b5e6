package intake

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Validate returns nil if a contest could give data, just as it is, to a program
// for p. It differs from a strict [Read] only in refusing a .gz file.
func Validate(known puzzle.Problems, p puzzle.Problem, data []byte) error {
	if unpack.IsGzip(data) {
		return malformed("this is a .gz file, and a contest's input is plain text")
	}
	_, err := Read(known, p, data, Options{Strict: true})
	return err
}

// checkExact holds a file to the contest's format, byte for byte. Cases have
// just one exact spelling, so it compares the file with that.
func (doc *Document) checkExact(got reading) error {
	data, found := doc.data, doc.source.encoding
	switch {
	case doc.source.sheet != "":
		found = "a workbook"
	case got.format != nil:
		found = fmt.Sprintf("the format %s (%s)", got.format.Name, got.format.Title)
	}
	if found != "" {
		const expected = "the contest's exact format"
		return &puzzle.InputError{Line: 1, Column: 1, Expected: expected, Message: expected + " expected, found " + found}
	}

	offset := 0
	for n := range len(got.cases) + 1 {
		want := strconv.Itoa(len(got.cases)) + "\n"
		if n > 0 {
			want = got.cases[n-1].String()
		}
		for i := range len(want) {
			if offset == len(data) || data[offset] != want[i] {
				return inexact(data, offset, n, []byte(want[i:]))
			}
			offset++
		}
	}
	if offset < len(data) {
		return inexact(data, offset, 0, nil)
	}
	return nil
}

// inexact describes the first difference. All before it is plain ASCII, so its
// place in the bytes is its place in the text.
func inexact(data []byte, offset, inCase int, want []byte) error {
	lineStart := bytes.LastIndexByte(data[:offset], '\n') + 1
	expected, found := puzzle.NameFirst(want), puzzle.NameFirst(data[offset:])
	switch {
	case hasPrefix(data[offset:], "\n") && offset == lineStart:
		found = "a blank line"
	case hasPrefix(data[offset:], "0"):
		found = "a leading zero"
	case offset == len(data):
		expected = "a final newline"
	}
	return &puzzle.InputError{
		Line: lineNumber(data, offset), Column: offset - lineStart + 1, Case: inCase,
		Expected: expected,
		Message:  fmt.Sprintf("%s expected in the contest's exact format, found %s", expected, found),
	}
}
