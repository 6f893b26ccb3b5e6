package answer

import (
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Trial is one run of someone's program, on an input that the contest allows.
type Trial struct {
	Cases   []puzzle.Case
	Output  []byte
	Crashed bool
}

// Diagnose names the mistakes that explain a failed trial, or returns nil.
//
// A small failure fits many mistakes, so other trials of the same program narrow
// them to those that explain every one. When none does, the program may have two
// bugs or an unknown one, and the evidence says so.
func Diagnose(p puzzle.Problem, failure Trial, others []Trial) *Diagnosis {
	fitsFailure := failure.fit(p)
	if fitsFailure(flawless) {
		return nil // the answers are right, and only other text spoils them
	}
	fits, answers := []func(puzzle.Variant) bool{fitsFailure}, len(failure.Cases)
	for _, t := range others {
		fits, answers = append(fits, t.fit(p)), answers+len(t.Cases)
	}
	subject, alone := all(answers, "answer", "matches", "match"), all(len(failure.Cases), "answer", "matches", "match")
	if failure.Crashed {
		subject, alone = all(len(fits), "run", "matches", "match"), "the crash matches"
	}

	d := suspect(p, subject, func(v puzzle.Variant) bool {
		return !slices.ContainsFunc(fits, func(fit func(puzzle.Variant) bool) bool { return !fit(v) })
	})
	if d != nil {
		return d
	}
	if d = suspect(p, "on this input, "+alone, fitsFailure); d != nil {
		for i := range d.Suspects {
			d.Suspects[i].Evidence += " Other inputs do not, so the bug may be another, or there may be two."
		}
	}
	return d
}

func flawless() func(puzzle.Case) string {
	return func(c puzzle.Case) string { return c.Judge().Output }
}

// fit returns a test of whether a variant behaves as the program did.
func (t Trial) fit(p puzzle.Problem) func(puzzle.Variant) bool {
	if t.Crashed {
		return func(v puzzle.Variant) bool {
			answerTo := v()
			return slices.ContainsFunc(t.Cases, func(c puzzle.Case) bool { return answerTo(c) == "" })
		}
	}
	given := read(decode(t.Output), Expected(t.Cases), p.Describe().SampleOutput).answers
	return func(v puzzle.Variant) bool {
		rest, ok := reproduce(v, t.Cases, given)
		return ok && len(rest) == 0
	}
}
