package intake

import (
	"bytes"
	"compress/gzip"
	"io"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// What reading may hold, in bytes.
const (
	largestBoard = (2*puzzle.MaxSide + 2) * (2*puzzle.MaxSide + 2) // with its segments and dots
	perCase      = 128                                             // besides its cells
	perCell      = 4                                               // a clue, two segments and a dot
	textCopies   = 3                                               // unpacked, decoded and tidy
)

// A Size bounds what a file becomes when it is read.
type Size struct {
	text, boards int64 // in bytes
	Cases        int64
}

// Memory returns about the most that reading holds, besides the file itself: its
// copies of the text, and the cases.
func (s Size) Memory() int64 {
	boards := min(s.boards, puzzle.MaxBytes) + largestBoard // the last may be built and then refused
	boards += boards / 8                                    // the allocator rounds sizes up
	return textCopies*s.text + boards + perCase*s.Cases
}

// Measure sizes up a file without building any case. For a workbook, an archive or
// a large .gz file it gives the most that any input can take, so ask about each
// file of a batch.
func Measure(data []byte) Size {
	size := len(data)
	if unpack.IsGzip(data) {
		if r, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, _ = io.ReadAll(io.LimitReader(r, smallFile+1)) // reading will report damage
		}
		if size = len(data); size > smallFile {
			return mostFor(puzzle.MaxBytes)
		}
	}
	if unpack.IsPacked(data) {
		return mostFor(puzzle.MaxBytes)
	}
	if bytes.ContainsFunc(data, func(c rune) bool { return c == 0 || c >= utf8.RuneSelf }) {
		if size > smallFile {
			return mostFor(min(3*size, puzzle.MaxBytes)) // a byte that is not UTF-8 becomes three
		}
		decoded, _ := decode(data, nil) // a file that is no text has no cases
		data = tidy(decoded.text, true).text
		size = max(size, len(decoded.text), len(data))
	}
	return Size{int64(size), boardBytes(data), min(countSeparators(data)+1, puzzle.MaxCases)}
}

func mostFor(size int) Size { return Size{int64(size), puzzle.MaxBytes, puzzle.MaxCases} }

// countSeparators counts the characters that can stand between two cases.
func countSeparators(text []byte) (n int64) {
	for _, c := range text {
		if c <= ' ' || c == ',' || c == ';' {
			n++
		}
	}
	return n
}

// boardBytes bounds the size of the boards that a tidy text can stand for. Most
// characters are at most one cell, and a letter a run of 26. A URL needs no cells
// at all, but gives each side after a slash, and a board is no larger than the
// mean of the squares on its two sides.
func boardBytes(text []byte) int64 {
	var total int64
	side := -1 // the number since the last slash
	for i, c := range text {
		total += perCell + 2 // a narrow board has a border for each cell
		switch {
		case isDigit(c) && side >= 0:
			total -= halfSquare(side)
			side = min(10*side+int(c-'0'), puzzle.MaxSide)
			total += halfSquare(side)
			continue
		case 'a' <= c && c <= 'z':
			total += 26 * (perCell + 2)
		case c == '%' && !bytes.HasPrefix(text[i:], []byte("%20")): // it may hide a slash or a digit
			total += largestBoard / 2
		}
		if side = -1; c == '/' {
			side, total = 0, total+halfSquare(0)
		}
	}
	return total
}

func halfSquare(side int) int64 { return int64(2 * (side + 1) * (side + 1)) }
