package answer

import (
	"slices"
	"sync"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Trial is one run of someone's program, on an input that the contest allows.
type Trial struct {
	Cases   []puzzle.Case
	Output  []byte
	Crashed bool
}

// Diagnose names the mistakes that have a variant which behaves as the program
// did in a failed trial and in all the others. It returns nil if there is none.
//
// A small failure fits many mistakes by chance, so the caller should go on
// adding trials for as long as a mistake is named.
func Diagnose(p puzzle.Problem, failure Trial, others []Trial) *Diagnosis {
	fitsFailure := failure.fit(p)
	if fitsFailure(flawless) {
		return nil // the answers are right, and only other text spoils them
	}
	fits, answers := []func(puzzle.Variant) bool{fitsFailure}, len(failure.Cases)
	for _, t := range others {
		fits, answers = append(fits, t.fit(p)), answers+len(t.Cases)
	}
	subject := all(answers, "answer", "matches", "match")
	if failure.Crashed {
		subject = all(len(fits), "run", "matches", "match")
	}
	return suspect(p, subject, func(v puzzle.Variant) bool {
		return !slices.ContainsFunc(fits, func(fit func(puzzle.Variant) bool) bool { return !fit(v) })
	})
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
	// Most trials are never looked at, because an earlier one refutes every variant.
	given := sync.OnceValue(func() []token {
		return read(decode(t.Output), Expected(t.Cases), p.Describe().SampleOutput).answers
	})
	return func(v puzzle.Variant) bool {
		rest, ok := reproduce(v, t.Cases, given())
		return ok && len(rest) == 0
	}
}
