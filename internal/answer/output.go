package answer

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/internal/intake"
)

// A token is a run of characters without spacing. A run of NUL bytes is a token
// of its own.
type token struct {
	text  string
	line  int  // from 1
	stray bool // it belongs to no answer
}

func (t token) is(word string) bool {
	return len(t.text) == len(word) && strings.EqualFold(t.text, word)
}
func (t token) isNUL() bool { return t.text[0] == 0 }

// decode returns an output as the person sees it, however it was saved. A file
// that is no text stays as it is, so that its NUL bytes can be named.
func decode(given []byte) string {
	if text, ok := intake.Open(nil, given).Text(); ok {
		return string(text)
	}
	return string(given)
}

// decodeStart decodes as much as a right output could take, however loosely
// spaced and encoded. A longer output is wrong, as under a judge's output limit,
// so the rest need not be read.
func decodeStart(given []byte, expected []string) (text string, whole bool) {
	limit := 1 << 20
	for _, answer := range expected {
		limit += 8 * len(answer)
	}
	text = decode(given[:min(len(given), limit)])
	return text[:min(len(text), limit)], max(len(given), len(text)) <= limit
}

const endOfFileMark = '\x1A' // Ctrl-Z

func isSpacing(c rune) bool {
	if c < utf8.RuneSelf {
		return c == ' ' || '\t' <= c && c <= '\r' || c == endOfFileMark
	}
	return unicode.IsSpace(c) || unicode.Is(unicode.Cf, c)
}

// tokens yields the tokens of a text whose lines end in LF, CRLF or CR.
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		line, start := 1, -1
		for i, c := range text {
			spacing := isSpacing(c)
			if start >= 0 && (spacing || (c == 0) != (text[start] == 0)) {
				if !yield(token{text: text[start:i], line: line}) {
					return
				}
				start = -1
			}
			switch {
			case c == '\r', c == '\n' && (i == 0 || text[i-1] != '\r'):
				line++
			case !spacing && start < 0:
				start = i
			}
		}
		if start >= 0 {
			yield(token{text: text[start:], line: line})
		}
	}
}

// cut removes an answer from the front of the given tokens, if it stands there.
func cut(given []token, answer string) (rest []token, ok bool) {
	for word := range strings.FieldsSeq(answer) {
		if len(given) == 0 || !given[0].is(word) {
			return nil, false
		}
		given = given[1:]
	}
	return given, true
}

// matches reports whether the given tokens are exactly an answer.
func matches(given []token, answer string) bool {
	rest, ok := cut(given, answer)
	return ok && len(rest) == 0
}

// shown returns a token fit for a page or a terminal: short, and with nothing
// unprintable in it.
func (t token) shown() string { return shown(t.text, 40) }

func shown(raw string, most int) string {
	var text []rune
	for _, c := range raw {
		switch {
		case len(text) == most:
			return string(text) + "…"
		case c < ' ':
			c += '␀' // the block of pictures for control characters
		case !unicode.IsPrint(c):
			c = utf8.RuneError
		}
		text = append(text, c)
	}
	return string(text)
}
