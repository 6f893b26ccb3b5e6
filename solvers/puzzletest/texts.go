package puzzletest

import (
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Text is an example for one of a problem's parsers.
type Text struct {
	Format string // empty for the contest's
	Text   string
	Strict bool

	Cases string // the cases that it holds, in the contest's format, without a count
	Error string // or a part of its error, place included
}

// Read checks that each text gives its cases or its error.
func Read(t *testing.T, p puzzle.Problem, texts []Text) {
	t.Helper()
	formats := puzzle.Formats(p)
	for _, text := range texts {
		parse := puzzle.Parse
		if text.Format != "" {
			parse = formats[slices.IndexFunc(formats, func(f puzzle.Format) bool { return f.Name == text.Format })].Parse
		}
		r := puzzle.NewReader([]byte(text.Text))
		r.Strict = text.Strict
		cases, err := parse(p, r)
		_, got, _ := strings.Cut(string(puzzle.Input(cases...)), "\n")
		if got != text.Cases || err != nil && (text.Error == "" || !strings.Contains(err.Error(), text.Error)) {
			t.Errorf("%.80q gives %q, %v; want %q, %s", text.Text, got, err, text.Cases, text.Error)
		}
	}
}
