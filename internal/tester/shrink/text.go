package shrink

import (
	"strconv"
	"strings"
)

// A text is an input split into lines and tokens. Both are positions in the
// source, so that an edited input keeps the spacing of the original.
type text struct {
	source string
	lines  []line
	tokens []token
}

type line struct {
	start, end int32 // bytes, with the line break
	first, n   int32 // tokens
}

type token struct {
	start, end int32
	value      int64
	isInt      bool // written as a program would print value
}

func split(source string) *text {
	t := &text{source: source}
	start := 0
	for content := range strings.Lines(source) {
		end, first := start+len(content), len(t.tokens)
		for at := start; at < end; at++ {
			from := at
			for at < end && !isSpace(source[at]) {
				at++
			}
			if at > from {
				value, isInt := parseInt(source[from:at])
				t.tokens = append(t.tokens, token{int32(from), int32(at), value, isInt})
			}
		}
		t.lines = append(t.lines, line{int32(start), int32(end), int32(first), int32(len(t.tokens) - first)})
		start = end
	}
	return t
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// parseInt reads a whole number without a plus sign or leading zeros.
func parseInt(s string) (int64, bool) {
	digits := strings.TrimPrefix(s, "-")
	if len(digits) > 19 || !isDigits(digits) || digits[0] == '0' && s != "0" {
		return 0, false
	}
	value, err := strconv.ParseInt(s, 10, 64)
	return value, err == nil
}

// parseDecimal reads a number with a decimal point, and counts its places.
func parseDecimal(s string) (value float64, places int, ok bool) {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(s, "-"), ".")
	if !isDigits(whole) || !isDigits(fraction) {
		return 0, 0, false
	}
	value, err := strconv.ParseFloat(s, 64)
	return value, len(fraction), err == nil
}

// word returns the characters of token i.
func (t *text) word(i int) string { return t.source[t.tokens[i].start:t.tokens[i].end] }

// content returns line i without the space around it.
func (t *text) content(i int) string {
	return strings.TrimSpace(t.source[t.lines[i].start:t.lines[i].end])
}

// endsAt reports whether every line from i on is blank.
func (t *text) endsAt(i int) bool {
	return i >= len(t.lines) || int(t.lines[i].first) == len(t.tokens)
}

// countAt returns a token of a line, if it is a number that could count
// something in this text.
func (t *text) countAt(line, position int) (int, bool) {
	l := t.lines[line]
	if position >= int(l.n) {
		return 0, false
	}
	tok := t.tokens[int(l.first)+position]
	return int(tok.value), tok.isInt && tok.value >= 0 && tok.value <= int64(len(t.source))
}
