// Package answer tells why a program's output is wrong.
//
// [Accepted] compares tokens, as contest judges do. [Check] also shares the
// output among the cases, marks the first difference in each, and looks for a
// known mistake that would print exactly that. [Coverage] and [Killer] turn the
// question round: which mistakes does an input catch?
//
// Results are plain data, derived on demand, and their cost is bounded however
// large the input is. No one's program runs here.
package answer

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Report explains one output.
type Report struct {
	Accepted bool   `json:"accepted"`
	Summary  string `json:"summary"` // a sentence
	Total    int    `json:"total"`   // cases in the input
	Wrong    int    `json:"wrong"`   // cases whose answer differs
	// FirstWrong is a case's number, from 1, or 0 when the output is accepted.
	FirstWrong int `json:"first_wrong"`
	// Cases has every case of an input of up to maxShown. Of a longer one it
	// has the first maxShown that are wrong.
	Cases    []Comparison `json:"cases"`
	Troubles []Trouble    `json:"troubles"`
	// Notes say where a stricter judge would object.
	Notes []string `json:"notes"`
	// Isolated is the first wrong case as an input, or nil.
	Isolated *Isolated `json:"isolated,omitempty"`
	// Diagnosis is nil unless a known mistake reproduces the output.
	Diagnosis *Diagnosis `json:"diagnosis,omitempty"`
}

// maxShown is how many cases a [Report] compares side by side.
const maxShown = 200

// Expected returns the contest's output for each case.
func Expected(cases []puzzle.Case) []string {
	expected := make([]string, len(cases))
	for i, c := range cases {
		expected[i] = c.Judge().Output
	}
	return expected
}

// Accepted reports whether an output has the tokens of the expected ones, one
// for each case. Spacing, line ends, encoding marks and letter case do not
// matter; 02 is not 2.
func Accepted(expected []string, given []byte) bool {
	text, whole := decodeStart(given, expected)
	return whole && accepted(expected, text)
}

func accepted(expected []string, text string) bool {
	var words []string // what is left of the current case
	for t := range tokens(text) {
		for len(words) == 0 && len(expected) > 0 {
			words, expected = strings.Fields(expected[0]), expected[1:]
		}
		if len(words) == 0 || !t.is(words[0]) {
			return false
		}
		words = words[1:]
	}
	return len(words) == 0 && len(expected) == 0
}

// Check explains an output for some cases, of which there is at least one.
// They have an expected output each.
func Check(p puzzle.Problem, cases []puzzle.Case, expected []string, given []byte) Report {
	text, whole := decodeStart(given, expected)
	r := Report{Accepted: whole && accepted(expected, text), Total: len(cases), Cases: []Comparison{}, Troubles: []Trouble{}, Notes: []string{}}
	if whole {
		r.Notes = strictness(given, text, expected, r.Accepted)
	}

	out := read(text, expected, p.Describe().SampleOutput)
	shares := out.share(expected)
	for i, share := range shares {
		right := matches(share, expected[i])
		if !right {
			r.Wrong++
		}
		if len(r.Cases) < maxShown && (!right || len(cases) <= maxShown) {
			r.Cases = append(r.Cases, compare(i+1, expected[i], share))
		}
		if !right && r.FirstWrong == 0 {
			r.FirstWrong = i + 1
			r.Summary = fmt.Sprintf("Wrong answer in case %d: %s.", i+1, r.Cases[len(r.Cases)-1].Difference)
		}
	}
	if r.Accepted {
		r.Summary = fmt.Sprintf("Accepted: %s right.", all(len(cases), "answer", "is", "are"))
		return r
	}
	r.Troubles = out.troubles(expected, shares, whole)
	if !whole {
		r.FirstWrong, r.Summary = cmp.Or(r.FirstWrong, len(cases)), cmp.Or(r.Summary, "Wrong answer: the output is far too long.")
	} else {
		r.Diagnosis = diagnose(p, cases, expected, out.answers)
	}
	if r.FirstWrong > 0 {
		r.Isolated = isolate(cases, expected, r.FirstWrong, r.Diagnosis)
	}
	return r
}

// all words a whole count as a subject with its verb: "all 4 answers are".
func all(n int, noun, singular, plural string) string {
	switch n {
	case 1:
		return fmt.Sprintf("the %s %s", noun, singular)
	case 2:
		return fmt.Sprintf("both %ss %s", noun, plural)
	}
	return fmt.Sprintf("all %s %s", puzzle.Count(n, noun), plural)
}
