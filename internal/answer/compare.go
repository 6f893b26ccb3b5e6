package answer

import (
	"fmt"
	"slices"
	"strings"
)

// A Comparison is one case's expected and given answers, side by side.
type Comparison struct {
	Case     int     `json:"case"` // from 1
	Right    bool    `json:"right"`
	Expected Excerpt `json:"expected"`
	Given    Excerpt `json:"given"`
	// Difference words the first one, such as `expected "4", found "5"`.
	Difference string `json:"difference,omitempty"`
	// Line is where that stands in the output, from 1; 0 if nothing stands there.
	Line int `json:"line,omitempty"`
}

// An Excerpt is an answer cut at its first difference. The parts join into
// printable lines, with single spaces and no final newline. A right answer is all
// Before, and Marked is empty on the side that lacks a token.
type Excerpt struct {
	Before string `json:"before"`
	Marked string `json:"marked"`
	After  string `json:"after"`
}

func (e Excerpt) String() string { return e.Before + e.Marked + e.After }

func compare(number int, answer string, given []token) Comparison {
	expected := slices.Collect(tokens(answer))
	at := 0
	for at < len(expected) && at < len(given) && given[at].is(expected[at].text) {
		at++
	}
	c := Comparison{Case: number, Expected: excerpt(expected, at), Given: excerpt(given, at)}
	if at < len(given) {
		c.Line = given[at].line
	}
	switch {
	case at < len(expected) && at < len(given):
		c.Difference = fmt.Sprintf("expected %q, found %q", c.Expected.Marked, c.Given.Marked)
	case at < len(expected):
		c.Difference = fmt.Sprintf("expected %q, found nothing", c.Expected.Marked)
	case at < len(given):
		c.Difference = fmt.Sprintf("a surplus %q follows the answer", c.Given.Marked)
	default:
		c.Right = true
	}
	return c
}

func excerpt(answer []token, marked int) Excerpt {
	const mostAfter = 40
	var before, after strings.Builder
	var e Excerpt
	part := &before
	for i, t := range answer {
		switch {
		case i == 0:
		case t.line == answer[i-1].line:
			part.WriteByte(' ')
		default:
			part.WriteByte('\n')
		}
		if i > marked+mostAfter {
			part.WriteString("…")
			break
		}
		if i == marked {
			e.Marked, part = t.shown(), &after
		} else {
			part.WriteString(t.shown())
		}
	}
	e.Before, e.After = before.String(), after.String()
	return e
}
