package tester

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Passing is an input that is nearly the same as a failing one, and passes.
type Passing struct {
	Input  string `json:"input"`
	Output string `json:"output"`
}

// A Piece is a part of a text, which may be marked as differing from another.
type Piece struct {
	Text   string
	Marked bool
}

var (
	// A long run of digits is more likely a row of a grid than a number.
	numbersAndCharacters = regexp.MustCompile(`(?s)-?\d+(\.\d+)?|.`)
	characters           = regexp.MustCompile(`(?s).`)
)

// Contrast returns the failing input and the passing one, with what differs marked in each.
func (f Failure) Contrast() (failing, passing []Piece) {
	units := numbersAndCharacters
	if f.Comparison != nil || f.Shape != nil && f.Shape.Rows != nil && len(f.Input) == len(f.Passing.Input) {
		units = characters
	}
	a, b := units.FindAllString(f.Input, -1), units.FindAllString(f.Passing.Input, -1)
	inA, inB := make([]bool, len(a)), make([]bool, len(b))
	if len(a) == len(b) {
		for i := range a {
			inA[i], inB[i] = a[i] != b[i], a[i] != b[i]
		}
	} else {
		for _, d := range lcs.DiffLines(a, b) {
			for i := d.Start; i < d.End; i++ {
				inA[i] = true
			}
			for i := d.ReplStart; i < d.ReplEnd; i++ {
				inB[i] = true
			}
		}
	}
	return pieces(a, inA), pieces(b, inB)
}

func pieces(units []string, marked []bool) (all []Piece) {
	for i, unit := range units {
		p := Piece{unit, marked[i] && strings.TrimSpace(unit) != ""}
		if last := len(all) - 1; last >= 0 && all[last].Marked == p.Marked {
			all[last].Text += unit
		} else {
			all = append(all, p)
		}
	}
	return all
}

// contrastText sets the two inputs side by side, with the differences in brackets.
func (f Failure) contrastText() string {
	const widest, mostLines = 48, 30
	bracketed := func(title string, pieces []Piece) []string {
		texts := []string{title, "\n"}
		for _, p := range pieces {
			if p.Marked {
				p.Text = "[" + p.Text + "]"
			}
			texts = append(texts, p.Text)
		}
		return strings.Split(strings.TrimSuffix(strings.Join(texts, ""), "\n"), "\n")
	}
	failing, passing := f.Contrast()
	left, right, width := bracketed("fails", failing), bracketed("passes", passing), 0
	for _, line := range left {
		width = max(width, utf8.RuneCountInString(line))
	}
	if width > widest || len(left) > mostLines {
		return block("A nearly identical input that passes", strings.Join(right[1:], "\n"))
	}
	var text strings.Builder
	text.WriteString("\nA nearly identical input passes:\n")
	for i := range max(len(left), len(right)) {
		left, right = append(left, ""), append(right, "")
		text.WriteString(strings.TrimRight(fmt.Sprintf("%-*s   %s", width, left[i], right[i]), " ") + "\n")
	}
	return text.String()
}
