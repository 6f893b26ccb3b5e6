package compare

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Kind is a way in which an output differs from the answer.
type Kind string

// The kinds of [Difference].
const (
	WrongToken  Kind = "wrong-token"
	WrongNumber Kind = "wrong-number" // outside the tolerance
	NotANumber  Kind = "not-a-number"
	WrongSpace  Kind = "wrong-space" // only with SpaceChangeSensitive
	EndsEarly   Kind = "ends-early"
	RunsOn      Kind = "runs-on"
)

// A Difference is the first place where an output departs from the answer.
type Difference struct {
	Kind Kind
	// Message says it all in a sentence or two. It quotes the answer, so it is as
	// secret as the test.
	Message string
}

// A place is a token or a run of white space, or the end of a file.
type place struct {
	line, column int // from 1; the column counts characters
	// text is what stands there, or "" at the end. It is safe to show: a long one is
	// cut to the part that differs, and what cannot be printed is escaped as in Go.
	text string
}

// describe returns the difference between what two scanners read last.
func describe(kind Kind, want, got scanner, o Options) *Difference {
	expected, given := want.text[want.start:want.end], got.text[got.start:got.end]
	same := 0
	if kind == WrongToken || kind == WrongSpace {
		same = o.commonPrefix(expected, given)
	}
	d, inAnswer, inOutput := &Difference{Kind: kind}, want.place(same), got.place(same)
	a, b := `"`+inAnswer.text+`"`, `"`+inOutput.text+`"`
	where := fmt.Sprintf("Line %d, column %d", inOutput.line, inOutput.column)
	switch kind {
	case WrongToken:
		d.Message = fmt.Sprintf("%s: expected %s, but got %s.", where, a, b)
		if len(given) == len(expected) && (Options{}).commonPrefix(expected, given) == len(given) {
			d.Message += " Letter case matters in this problem."
		}
	case WrongNumber:
		d.Message = fmt.Sprintf("%s: expected %s, but got %s. %s", where, inAnswer.text, inOutput.text, o.numberError(expected, given))
	case NotANumber:
		d.Message = fmt.Sprintf("%s: expected the number %s, but got %s.", where, inAnswer.text, b)
	case WrongSpace:
		d.Message = fmt.Sprintf("%s: expected the white space %s, but got %s. Spacing matters in this problem.", where, a, b)
	case RunsOn:
		d.Message = fmt.Sprintf("%s: expected the output to end, but got %s.", where, b)
	case EndsEarly:
		d.Message = fmt.Sprintf("The output ends early: expected %s next, from line %d of the answer.", a, inAnswer.line)
		if len(got.text) == 0 {
			d.Message = fmt.Sprintf("The output is empty: expected %s first.", a)
		}
	}
	return d
}

// numberError says by how much a number misses each tolerance.
func (o Options) numberError(expected, given []byte) string {
	a, _ := parseFloat(expected)
	b, _ := parseFloat(given)
	var misses []string
	if o.AbsoluteTolerance > 0 {
		misses = append(misses, overTolerance("absolute", math.Abs(a-b), o.AbsoluteTolerance))
	}
	if o.RelativeTolerance > 0 && a != 0 {
		misses = append(misses, overTolerance("relative", math.Abs((a-b)/a), o.RelativeTolerance))
	}
	if len(misses) == 0 {
		return "This number must be exact."
	}
	return strings.Join(misses, " ")
}

func overTolerance(kind string, actual, tolerance float64) string {
	shown := fmt.Sprintf("%.3g", actual)
	if rounded, _ := strconv.ParseFloat(shown, 64); rounded <= tolerance {
		shown = fmt.Sprint(actual) // rounding would hide that it is too large
	}
	return fmt.Sprintf("The %s error is %s, and at most %g is allowed.", kind, shown, tolerance)
}

// place returns where the scanner last read. The first difference comes after
// the given number of bytes.
func (s *scanner) place(same int) place {
	before := s.text[:s.start]
	return place{
		line:   bytes.Count(before, []byte("\n")) + 1,
		column: utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1,
		text:   excerpt(s.text[s.start:s.end], same),
	}
}

// excerpt returns a printable part of a text that includes the byte at an offset.
func excerpt(text []byte, offset int) string {
	const width = 40 // in bytes
	start := 0
	if offset >= width {
		start = characterStart(text, offset-width/2)
	}
	end := characterStart(text, min(start+width+utf8.UTFMax, len(text)))
	shown := strconv.Quote(string(text[start:end]))
	shown = shown[1 : len(shown)-1]
	if start > 0 {
		shown = "…" + shown
	}
	if end < len(text) {
		shown += "…"
	}
	return shown
}

// characterStart moves an offset back to the start of the character that it is in.
func characterStart(text []byte, offset int) int {
	for range utf8.UTFMax - 1 {
		if offset < len(text) && !utf8.RuneStart(text[offset]) {
			offset--
		}
	}
	return offset
}
