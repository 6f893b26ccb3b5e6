package intake

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const (
	maxTitleLines = 8    // not counting blank lines
	maxTitleBytes = 1024 // on one line
)

// A title is a line above the data.
type title struct {
	end int // the offset of the next line
	// doubtful means that one of the problem's formats could start so. The line is
	// then a title only if the rest can be read.
	doubtful bool
}

// titleAt returns the next line of text, if it may be a title and something
// follows it.
func titleAt(p puzzle.Problem, text []byte, start int) (title, bool) {
	line, rest, _ := bytes.Cut(bytes.TrimLeft(text[start:], " \n"), []byte("\n"))
	if label := labelOf(p, line); label > 0 {
		return title{end: skipSpacing(text, start) + label}, true
	}
	if len(line) > maxTitleBytes || len(bytes.TrimSpace(rest)) == 0 || !isTitle(string(line)) {
		return title{}, false
	}
	word := strings.Fields(string(line))[0]
	doubtful := strings.ContainsFunc(word, isNotLetter) && detects(p, text, start)
	// A broken URL or game ID is an error, even above a good one.
	return title{len(text) - len(rest), doubtful}, !doubtful || !strings.ContainsFunc(word, unicode.IsPunct)
}

// labelOf returns the length of the words before a URL or a game ID, as in
// "Puzzle 1: URL", or 0. Only they are a title: the rest of their line is data.
func labelOf(p puzzle.Problem, line []byte) int {
	start := head(line)
	for at := 0; at < min(len(start), maxTitleBytes); {
		word, _, _ := bytes.Cut(start[at:], []byte(" "))
		// The dot of "1." and the colon of "1:" are no part of an address.
		if bytes.ContainsAny(word[:max(len(word)-1, 0)], ":/") && detects(p, word, 0) {
			return at
		}
		at += len(word) + 1
	}
	return 0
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
	isASCII := utf8.RuneCountInString(first) == len(first)
	if isASCII && (len(first) > 10 && isDigit(first[0]) || len(first) > 24 && !strings.ContainsFunc(first, unicode.IsPunct)) {
		return false
	}
	letters := 0
	for _, c := range line {
		if unicode.IsLetter(c) {
			letters += utf8.RuneLen(c) // one ideograph is a word
		} else if c == unknown {
			letters += 2 // most likely a letter
		}
	}
	return letters >= 2
}

func isNotLetter(c rune) bool { return !unicode.IsLetter(c) }

// detects reports whether text starts as one of p's other formats does, fallback
// formats aside.
func detects(p puzzle.Problem, text []byte, start int) bool {
	return slices.ContainsFunc(puzzle.Formats(p), func(f puzzle.Format) bool { return !f.Fallback && f.Detect(puzzle.NewReaderAt(text, start)) })
}
