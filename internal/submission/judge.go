package submission

import (
	"errors"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// judge reads and judges an input, and checks a program's output against it if
// given is not nil. A malformed input is a ruling like any other.
func judge(p puzzle.Problem, input *intake.Document, given []byte, options intake.Options) (store.Ruling, error) {
	d := p.Describe()
	read, err := input.Read(p, options)
	ruling := store.Ruling{Result: Result{Version: d.Version, Notes: read.Notes}}
	if fault, ok := errors.AsType[*puzzle.InputError](err); ok {
		ruling.Verdict, ruling.Error, ruling.Summary = puzzle.Malformed, fault, fault.Error()
		return ruling, nil
	}
	if err != nil {
		return ruling, err
	}

	input.Forget()
	ruling.Verdict = d.Verdicts[0]
	ruling.Cases = make([]JudgedCase, len(read.Cases))
	for i, c := range read.Cases {
		ruling.Cases[i] = NewCase(d, i+1, c, c.Judge())
		read.Cases[i] = nil // its text takes its place in memory
		ruling.Verdict = d.Worst(ruling.Verdict, ruling.Cases[i].Verdict)
	}
	ruling.CaseCount, ruling.Summary = len(ruling.Cases), summarise(ruling)
	if given != nil {
		ruling.Answer = WrongAnswer
		if answer.Accepted(outputsOf(ruling.Cases), given) {
			ruling.Answer = Accepted
		}
	}
	return ruling, nil
}

// NewCase returns a case with its judgement, as the store takes it.
func NewCase(d puzzle.Description, number int, c puzzle.Case, j puzzle.Judgement) JudgedCase {
	blank := j.Verdict != d.Verdicts[0] && puzzle.IsBlank(c)
	if blank {
		j.Summary = "a puzzle to solve"
	}
	return JudgedCase{Number: number, Text: c.String(), Judgement: j, Blank: blank}
}

// summarise says in a few words how the cases fared.
func summarise(ruling store.Ruling) string {
	if len(ruling.Cases) == 1 {
		return ruling.Cases[0].Summary
	}
	if !slices.ContainsFunc(ruling.Cases, func(c JudgedCase) bool { return !c.Blank }) {
		return puzzle.Count(len(ruling.Cases), "puzzle") + " to solve"
	}
	worst := 0
	for _, c := range ruling.Cases {
		if c.Verdict == ruling.Verdict {
			worst++
		}
	}
	summary := puzzle.Count(len(ruling.Cases), "case")
	if worst < len(ruling.Cases) {
		summary += fmt.Sprintf(", %d %s", worst, ruling.Verdict)
	}
	return summary
}

func outputsOf(cases []JudgedCase) []string {
	outputs := make([]string, len(cases))
	for i, c := range cases {
		outputs[i] = c.Output
	}
	return outputs
}
