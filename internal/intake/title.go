package intake

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const (
	maxTitleLines = 8    // not counting blank lines
	maxTitleBytes = 1024 // on one line
)

// skipTitle returns the offset after the next line of text, if that line may be
// a title and something follows it.
func skipTitle(p puzzle.Problem, text []byte, start int) (int, bool) {
	line, rest, _ := bytes.Cut(bytes.TrimLeft(text[start:], " \n"), []byte("\n"))
	if len(line) > maxTitleBytes || len(bytes.TrimSpace(rest)) == 0 || !isTitle(string(line)) {
		return 0, false
	}
	// A broken URL or game ID is an error, even above a good one.
	if word := strings.Fields(string(line))[0]; strings.ContainsFunc(word, isNotLetter) && detects(p, text, start) {
		return 0, false
	}
	return len(text) - len(rest), true
}

// isTitle reports whether a line holds words, or underlines some. A mistyped
// number has too few letters, and a board with letters for colours too long a
// first word.
func isTitle(line string) bool {
	words := strings.Fields(line)
	if len(words) == 0 {
		return false
	}
	first := words[0]
	if len(first) >= 3 && strings.Trim(line, "-=_* ") == "" {
		return true
	}
	if len(first) > 10 && unicode.IsDigit(rune(first[0])) && isASCII(first) ||
		len(first) > 24 && isASCII(first) && !strings.ContainsFunc(first, unicode.IsPunct) {
		return false
	}
	letters := 0
	for _, c := range line {
		if unicode.IsLetter(c) {
			letters += utf8.RuneLen(c) // one ideograph is a word
		}
	}
	return letters >= 2
}

func isNotLetter(c rune) bool { return !unicode.IsLetter(c) }

func isASCII(s string) bool { return utf8.RuneCountInString(s) == len(s) }

// detects reports whether text starts as one of p's other formats does.
func detects(p puzzle.Problem, text []byte, start int) bool {
	for _, f := range puzzle.Formats(p) {
		if f.Detect(puzzle.NewReaderAt(text, start)) {
			return true
		}
	}
	return false
}
