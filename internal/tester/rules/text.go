package rules

import (
	"math"
	"strconv"
	"strings"
)

// A Text is an input split into lines and tokens. Both are positions in the
// source, so that an edited input keeps the spacing of the original.
type Text struct {
	Source string
	Lines  []Line
	Tokens []Token
}

// A Line is a line of a [Text].
type Line struct {
	Start, End int32 // bytes, with the line break
	First, N   int32 // tokens
}

// A Token is a run of characters between spaces.
type Token struct {
	Start, End int32
	Value      int64 // or notInt
}

// notInt is the value of a token that is not written as a program prints a whole number.
const notInt = math.MinInt64

func (t Token) isInt() bool { return t.Value != notInt }

// Pieces counts the lines and tokens of an input. Reading takes about 50 bytes for each.
func Pieces[T string | []byte](input T) (lines, tokens int) {
	for i := range len(input) {
		if i == 0 || input[i-1] == '\n' {
			lines++
		}
		if !isSpace(input[i]) && (i == 0 || isSpace(input[i-1])) {
			tokens++
		}
	}
	return lines, tokens
}

func split(source string) *Text {
	lines, tokens := Pieces(source)
	t := &Text{source, make([]Line, 0, lines), make([]Token, 0, tokens)}
	start := 0
	for content := range strings.Lines(source) {
		end, first := start+len(content), len(t.Tokens)
		for at := start; at < end; at++ {
			from := at
			for at < end && !isSpace(source[at]) {
				at++
			}
			if at > from {
				t.Tokens = append(t.Tokens, Token{int32(from), int32(at), parseInt(source[from:at])})
			}
		}
		t.Lines = append(t.Lines, Line{int32(start), int32(end), int32(first), int32(len(t.Tokens) - first)})
		start = end
	}
	return t
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// parseInt reads a whole number without a plus sign or leading zeros, or returns notInt.
func parseInt(s string) int64 {
	digits := strings.TrimPrefix(s, "-")
	if len(digits) > 19 || !isDigits(digits) || digits[0] == '0' && s != "0" {
		return notInt
	}
	value, err := strconv.ParseInt(s, 10, 64)
	if err != nil {
		return notInt
	}
	return value
}

// ParseDecimal reads a number with a decimal point, and counts its places.
func ParseDecimal(s string) (value float64, places int, ok bool) {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(s, "-"), ".")
	if !isDigits(whole) || !isDigits(fraction) {
		return 0, 0, false
	}
	value, err := strconv.ParseFloat(s, 64)
	return value, len(fraction), err == nil
}

// Word returns the characters of token i.
func (t *Text) Word(i int) string { return t.Source[t.Tokens[i].Start:t.Tokens[i].End] }

// content returns line i without the space around it.
func (t *Text) content(i int) string {
	return strings.TrimSpace(t.Source[t.Lines[i].Start:t.Lines[i].End])
}

// EndsAt reports whether every line from i on is blank.
func (t *Text) EndsAt(i int) bool {
	return i >= len(t.Lines) || int(t.Lines[i].First) == len(t.Tokens)
}

// countAt returns a token of a line, if it is a number that could count
// something in this text.
func (t *Text) countAt(line, position int) (int, bool) {
	l := t.Lines[line]
	if position >= int(l.N) {
		return 0, false
	}
	value := t.Tokens[int(l.First)+position].Value
	return int(value), 0 <= value && value <= int64(len(t.Source))
}
