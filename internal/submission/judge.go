package submission

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// judge reads and judges an input, and checks a program's output against it if
// given is not nil. A malformed input is a ruling like any other.
func (j *Judge) judge(p puzzle.Problem, input *intake.Document, given []byte, options intake.Options) (store.Ruling, error) {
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

	ruling.Verdict = d.Verdicts[0]
	ruling.Cases = make([]JudgedCase, len(read.Cases))
	for i, c := range read.Cases {
		ruling.Cases[i] = JudgedCase{Number: i + 1, Text: c.String(), Judgement: c.Judge()}
		if ruling.Cases[i].Verdict != d.Verdicts[0] && puzzle.IsBlank(c) {
			ruling.Cases[i].Summary = "a puzzle" + toSolve
		}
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

const toSolve = " to solve"

// IsPuzzle reports whether the summary of a case or a result is that of boards
// with nothing drawn. The contest calls those invalid, but no one has failed.
func IsPuzzle(summary string) bool { return strings.HasSuffix(summary, toSolve) }

// summarise says in a few words how the cases fared.
func summarise(ruling store.Ruling) string {
	if len(ruling.Cases) == 1 {
		return ruling.Cases[0].Summary
	}
	if !slices.ContainsFunc(ruling.Cases, func(c JudgedCase) bool { return !IsPuzzle(c.Summary) }) {
		return puzzle.Count(len(ruling.Cases), "puzzle") + toSolve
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
