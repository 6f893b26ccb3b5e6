package tester

import (
	"fmt"
	"slices"
	"strings"
)

// An Exchange is what a program and a validator said to each other.
type Exchange struct {
	// Lines of a long exchange are the first ones, and those round the bad line or at the end.
	Lines []Line `json:"lines"`
	// Cut says that the exchange went on after the last of Lines.
	Cut bool `json:"cut,omitempty"`
	// Interactive is false if the two only take turns, in the passes of a multi-pass problem.
	Interactive bool `json:"interactive,omitempty"`
}

// A Speaker is one side of an exchange.
type Speaker string

// The speakers.
const (
	FromProgram   Speaker = "program"
	FromValidator Speaker = "validator"
)

// A Line is one line of an exchange.
type Line struct {
	Number  int     `json:"number"` // from 1; it jumps where lines are left out
	Speaker Speaker `json:"speaker"`
	Text    string  `json:"text"`
	Pass    int     `json:"pass,omitempty"` // from 1, on a multi-pass problem
	// Bad marks the first line after which the validator rejects the program.
	Bad bool `json:"bad,omitempty"`
}

// NewExchange numbers the lines, drops their line breaks, and keeps as many as fit in a report.
func NewExchange(lines []Line, cut bool) *Exchange {
	const first, last, mostBytes = 100, 400, 200
	for i := range lines {
		lines[i].Number = i + 1
	}
	e := Exchange{Lines: lines, Cut: cut}.abridged(first, last)
	for i, line := range e.Lines {
		line.Text = strings.TrimRight(line.Text, "\r\n")
		if len(line.Text) > mostBytes {
			line.Text = line.Text[:mostBytes] + "…"
		}
		e.Lines[i].Text = strings.ToValidUTF8(line.Text, "\uFFFD")
	}
	return &e
}

// abridged keeps some of the first lines and some of the last. It takes the exchange
// to end soon after its bad line.
func (e Exchange) abridged(first, last int) Exchange {
	const afterBad = 5
	end := len(e.Lines)
	if bad := slices.IndexFunc(e.Lines, func(l Line) bool { return l.Bad }); bad >= 0 {
		end = min(end, bad+1+afterBad)
	}
	first = min(first, end)
	return Exchange{slices.Concat(e.Lines[:first], e.Lines[max(first, end-last):end]), e.Cut || end < len(e.Lines), e.Interactive}
}

func (e Exchange) text() string {
	const first, last = 20, 40
	if len(e.Lines) == 0 {
		return "\nNeither the program nor the validator sent anything.\n"
	}
	e = e.abridged(first, last)
	var text strings.Builder
	text.WriteString("\nThe exchange:\n")
	var before Line
	for _, line := range e.Lines {
		if gap := line.Number - before.Number - 1; gap > 0 {
			fmt.Fprintf(&text, "[%d left out]\n", gap)
		}
		if line.Pass != before.Pass {
			fmt.Fprintf(&text, "[pass %d]\n", line.Pass)
		}
		fmt.Fprintf(&text, "%9s: %s", line.Speaker, line.Text)
		if line.Bad {
			text.WriteString("    <- the first bad line")
		}
		text.WriteString("\n")
		before = line
	}
	if e.Cut {
		text.WriteString("[cut here]\n")
	}
	return text.String()
}
