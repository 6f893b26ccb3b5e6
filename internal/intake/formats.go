package intake

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Contest names the format that every problem has.
const Contest = "contest"

const contestTitle = "contest input"

// FormatNames returns the names of p's formats, the contest's first.
func FormatNames(p puzzle.Problem) []string {
	names := []string{Contest}
	for _, f := range puzzle.Formats(p) {
		names = append(names, f.Name)
	}
	return names
}

// CheckFormat returns an error that lists p's formats, unless name is one.
func CheckFormat(p puzzle.Problem, name string) error {
	if names := FormatNames(p); !slices.Contains(names, name) {
		return errs.Errorf(errs.Invalid, "%s has no format %q: choose from %s", p.Describe().Title, name, strings.Join(names, ", "))
	}
	return nil
}

// A Spelling is cases written in one format.
type Spelling struct {
	Format string // its name
	Title  string
	Text   string // a whole file
	Note   string // what the format left out, if anything
}

// Spellings returns a case of p in each format that can hold it, the contest's
// first.
func Spellings(p puzzle.Problem, c puzzle.Case) []Spelling {
	var spellings []Spelling
	for _, name := range FormatNames(p) {
		if s, err := Write(p, name, c); err == nil {
			spellings = append(spellings, s)
		}
	}
	return spellings
}

// Write writes cases of p in a format, or says which case it cannot hold.
func Write(p puzzle.Problem, format string, cases ...puzzle.Case) (Spelling, error) {
	if err := CheckFormat(p, format); err != nil {
		return Spelling{}, err
	}
	if format == Contest {
		return Spelling{Format: Contest, Title: contestTitle, Text: string(puzzle.Input(cases...))}, nil
	}
	formats := puzzle.Formats(p)
	f := formats[slices.IndexFunc(formats, func(f puzzle.Format) bool { return f.Name == format })]
	if f.Single && len(cases) > 1 {
		return Spelling{}, fmt.Errorf("the format %s holds one case, and this input has %d", format, len(cases))
	}

	s := Spelling{Format: f.Name, Title: f.Title}
	var text strings.Builder
	for i, c := range cases {
		written, err := f.Write(c)
		if err != nil {
			return Spelling{}, fmt.Errorf("case %d: %w", i+1, err)
		}
		text.WriteString(written)
		if f.CluesOnly && s.Note == "" && !puzzle.IsBlank(c) {
			s.Note = "This format holds the clues only, so the drawing is left out."
		}
	}
	s.Text = text.String()
	return s, nil
}
