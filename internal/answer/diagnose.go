package answer

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/contestarchive/contest-archive/internal/text/wording"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Diagnosis names the known mistakes that reproduce an output. It is a
// likelihood: another bug may print the same.
type Diagnosis struct {
	Suspects []Suspect `json:"suspects"` // at least one, the likeliest first
	// TellApart is a small input that the suspects answer differently. It is
	// empty for a single suspect, and when none was found.
	TellApart string `json:"tell_apart,omitempty"`
	// Caveat says how little one output proves. It is empty when the program
	// was run on other inputs too.
	Caveat string `json:"caveat,omitempty"`
}

// A Mistake describes a [puzzle.Mistake].
type Mistake struct {
	Name   string `json:"name"`
	Habit  string `json:"habit"` // completes "a program that …"
	Advice string `json:"advice"`
}

// A Suspect is a mistake that reproduces an output.
type Suspect struct {
	Mistake
	Evidence string `json:"evidence"` // a sentence
	// Prints is its output for [Diagnosis.TellApart].
	Prints string `json:"prints,omitempty"`

	variant puzzle.Variant // the first that matches
	form    int            // its place among the mistake's variants
}

func mistakes(p puzzle.Problem) []puzzle.Mistake {
	if d, ok := p.(puzzle.Diagnoser); ok {
		return d.Mistakes()
	}
	return nil
}

func describe(m puzzle.Mistake) Mistake { return Mistake{m.Name, m.Habit, m.Advice} }

// pageBudget is the work that every variant can do while a person waits for a
// page: any input of a contest, or one board of the largest size.
const pageBudget = puzzle.MaxSide*puzzle.MaxSide*puzzle.MaxSide + workPerCase

const workPerCase = 1000

// affordable returns the first cases, as many as a variant can answer within a
// budget. A variant may look at every cell for each of about a side's moves.
// It judges them to learn their sizes, and returns their outputs too.
func affordable(cases []puzzle.Case, budget int) (tried []puzzle.Case, outputs []string) {
	for i, c := range cases {
		j := c.Judge()
		if budget -= workPerCase + j.Width*j.Height*max(j.Width, j.Height); budget < 0 {
			return cases[:i], outputs
		}
		outputs = append(outputs, j.Output)
	}
	return cases, outputs
}

// diagnose names the mistakes that reproduce the whole of one output.
//
// Most variants differ from an output within its first cases. One that does not
// gets a hundred times the budget, to be compared with the rest. Of a still
// longer input nothing is said, because the cases left over might refute it.
func diagnose(p puzzle.Problem, cases []puzzle.Case, expected []string, given []token) *Diagnosis {
	start, _ := affordable(cases, pageBudget)
	if firstDiffering(given, expected[:len(start)]) < 0 {
		return nil // no answer that a variant could explain is wrong
	}
	canCompareAll := sync.OnceValue(func() bool {
		tried, _ := affordable(cases, 100*pageBudget)
		return len(tried) == len(cases)
	})
	d := suspect(p, all(len(cases), "answer", "matches", "match"), func(v puzzle.Variant) bool {
		if _, ok := reproduce(v, start, given); !ok || !canCompareAll() {
			return false
		}
		rest, ok := reproduce(v, cases, given)
		return ok && len(rest) == 0 && (!failsSample(p, v) || !coincidence(given, expected))
	})
	if d != nil {
		d.Caveat = "This rests on one output, and another bug may print the same. To be sure, let `archive test` run the program on more inputs."
		if !slices.ContainsFunc(d.Suspects, func(s Suspect) bool { return !failsSample(p, s.variant) }) {
			d.Caveat = "Such a program also fails the sample. If yours passes the sample, its bug is another."
		}
	}
	return d
}

func failsSample(p puzzle.Problem, v puzzle.Variant) bool {
	cases, err := puzzle.Parse(p, puzzle.NewReader([]byte(p.Describe().SampleInput)))
	return err == nil && firstWrong(v, cases, Expected(cases)) > 0
}

// coincidence reports whether the wrong answers are so few and so short that
// many bugs would give the same ones. People try the sample first, so that is
// too little to name a mistake that the sample would have shown.
func coincidence(given []token, expected []string) bool {
	const telling = 4 // tokens
	wrong := 0
	for _, answer := range expected {
		size := min(len(strings.Fields(answer)), len(given))
		if !matches(given[:size], answer) {
			wrong += size
		}
		given = given[size:]
	}
	return wrong < telling
}

// reproduce removes a variant's answers from the front of the given tokens.
func reproduce(v puzzle.Variant, cases []puzzle.Case, given []token) (rest []token, ok bool) {
	answerTo := v()
	for _, c := range cases {
		answer := answerTo(c)
		if given, ok = cut(given, answer); !ok || answer == "" {
			return nil, false
		}
	}
	return given, true
}

// suspect returns the mistakes that have a variant that fits, or nil. The
// subject, with its verb, says what matches them.
func suspect(p puzzle.Problem, subject string, fits func(puzzle.Variant) bool) *Diagnosis {
	var d Diagnosis
	for _, m := range mistakes(p) {
		if form := slices.IndexFunc(m.Variants, fits); form >= 0 {
			evidence := fmt.Sprintf("%s a program that %s.", wording.Capital(subject), m.Habit)
			d.Suspects = append(d.Suspects, Suspect{Mistake: describe(m), Evidence: evidence, variant: m.Variants[form], form: form})
		}
	}
	if len(d.Suspects) == 0 {
		return nil
	}
	if len(d.Suspects) > 1 {
		slices.SortStableFunc(d.Suspects, func(a, b Suspect) int { return a.form - b.form })
		d.tellApart(p)
	}
	return &d
}

// tellApart looks for an input on which no two suspects print the same.
func (d *Diagnosis) tellApart(p puzzle.Problem) {
	cases := pick(p, len(d.Suspects)-1, func(cases []puzzle.Case) int {
		outputs := map[string]bool{}
		for _, s := range d.Suspects {
			outputs[printed(s.variant, cases)] = true
		}
		return len(outputs) - 1
	})
	if len(cases) == 0 {
		return
	}
	d.TellApart = string(puzzle.Input(cases...))
	for i, s := range d.Suspects {
		d.Suspects[i].Prints = printed(s.variant, cases)
	}
}

// printed returns a variant's output, up to its crash if it has one.
func printed(v puzzle.Variant, cases []puzzle.Case) string {
	var text strings.Builder
	answerTo := v()
	for _, c := range cases {
		answer := answerTo(c)
		if answer == "" {
			break
		}
		text.WriteString(answer)
	}
	return text.String()
}
