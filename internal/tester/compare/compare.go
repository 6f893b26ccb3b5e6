// Package compare is the default output validator of the ICPC problem package
// format: it compares a program's output with the jury's answer, token by token.
//
// It works on raw bytes, as a contest system does. Nothing is decoded or
// unpacked, tokens are separated by ASCII white space alone, and only the letters
// A to Z have a case. So an output in UTF-16, or one that starts with a byte order
// mark, is wrong here. Package answer is the tolerant reader, for files that
// people have saved.
package compare

import (
	"bytes"
	"math"
	"strconv"
)

// Tokens returns the first difference between the jury's answer and a program's
// output, or nil if the output is accepted.
func Tokens(answer, output []byte, o Options) *Difference {
	want, got := scanner{text: answer}, scanner{text: output}
	for {
		if a, b := want.space(), got.space(); o.SpaceChangeSensitive && !bytes.Equal(a, b) {
			// White space before the end is beside the point when tokens are missing or left over.
			if want.atEnd() == got.atEnd() {
				return describe(WrongSpace, want, got, o)
			}
		}
		switch a, b := want.token(), got.token(); {
		case len(a) == 0 && len(b) == 0:
			return nil
		case len(b) == 0:
			return describe(EndsEarly, want, got, o)
		case len(a) == 0:
			return describe(RunsOn, want, got, o)
		default:
			if kind := o.compareTokens(a, b); kind != "" {
				return describe(kind, want, got, o)
			}
		}
	}
}

// compareTokens returns how a token differs from the expected one, or "".
func (o Options) compareTokens(expected, given []byte) Kind {
	if bytes.Equal(expected, given) {
		return ""
	}
	if o.Floats {
		if a, ok := parseFloat(expected); ok {
			b, ok := parseFloat(given)
			switch {
			case !ok:
				return NotANumber
			case math.Abs(a-b) > max(o.AbsoluteTolerance, o.RelativeTolerance*math.Abs(a)):
				return WrongNumber
			}
			return ""
		}
	}
	if len(expected) != len(given) || o.commonPrefix(expected, given) < len(given) {
		return WrongToken
	}
	return ""
}

// commonPrefix returns how many bytes at the start of a and b count as equal.
func (o Options) commonPrefix(a, b []byte) int {
	i := 0
	for i < len(a) && i < len(b) && (a[i] == b[i] || !o.CaseSensitive && lower(a[i]) == lower(b[i])) {
		i++
	}
	return i
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c - 'A' + 'a'
	}
	return c
}

// parseFloat reads a finite number in decimal or scientific notation. strconv
// alone would also take "inf", "nan" and hexadecimal, which the format does not.
func parseFloat(token []byte) (float64, bool) {
	if len(bytes.TrimLeft(token, "0123456789+-.eE")) > 0 {
		return 0, false
	}
	x, err := strconv.ParseFloat(string(token), 64)
	return x, err == nil
}

// A scanner reads a text as white space and tokens in turn. What it read last is
// text[start:end].
type scanner struct {
	text       []byte
	start, end int
}

func (s *scanner) space() []byte { return s.read(true) }
func (s *scanner) token() []byte { return s.read(false) }
func (s *scanner) atEnd() bool   { return s.end == len(s.text) }

func (s *scanner) read(space bool) []byte {
	for s.start = s.end; !s.atEnd() && isSpace(s.text[s.end]) == space; {
		s.end++
	}
	return s.text[s.start:s.end]
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
