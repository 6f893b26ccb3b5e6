package submission

import (
	"errors"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// judge reads and judges an input, and checks a program's output against it if
// given is not nil. A malformed input is a judgement like any other.
func judge(p puzzle.Problem, input *intake.Document, given []byte, options intake.Options) (submissiondb.Judgement, error) {
	d := p.Describe()
	read, err := input.Read(p, options)
	judgement := submissiondb.Judgement{Result: submissiondb.Result{Version: d.Version, Notes: read.Notes}}
	if fault, ok := errors.AsType[*puzzle.InputError](err); ok {
		judgement.Verdict, judgement.Error, judgement.Summary = puzzle.Malformed, fault, fault.Error()
		return judgement, nil
	}
	if err != nil {
		return judgement, err
	}

	input.Forget()
	judgement.Verdict = d.Verdicts[0]
	judgement.Cases = make([]submissiondb.Case, len(read.Cases))
	for i, c := range read.Cases {
		judgement.Cases[i] = NewCase(d, i+1, c, c.Judge())
		read.Cases[i] = nil // its text takes its place in memory
		judgement.Verdict = d.Worst(judgement.Verdict, judgement.Cases[i].Verdict)
	}
	judgement.CaseCount, judgement.Summary = len(judgement.Cases), summarise(judgement)
	if given != nil {
		judgement.Answer = submissiondb.WrongAnswer
		if answer.Accepted(outputsOf(judgement.Cases), given) {
			judgement.Answer = submissiondb.Accepted
		}
	}
	return judgement, nil
}

// NewCase returns a case with its judgement, as the store takes it.
func NewCase(d puzzle.Description, number int, c puzzle.Case, j puzzle.Judgement) submissiondb.Case {
	blank := j.Verdict != d.Verdicts[0] && puzzle.IsBlank(c)
	if blank {
		j.Summary = "a puzzle to solve"
	}
	return submissiondb.Case{Number: number, Text: c.String(), Judgement: j, Blank: blank}
}

// summarise says in a few words how the cases fared.
func summarise(judgement submissiondb.Judgement) string {
	if len(judgement.Cases) == 1 {
		return judgement.Cases[0].Summary
	}
	if !slices.ContainsFunc(judgement.Cases, func(c submissiondb.Case) bool { return !c.Blank }) {
		return puzzle.Count(len(judgement.Cases), "puzzle") + " to solve"
	}
	worst := 0
	for _, c := range judgement.Cases {
		if c.Verdict == judgement.Verdict {
			worst++
		}
	}
	summary := puzzle.Count(len(judgement.Cases), "case")
	if worst < len(judgement.Cases) {
		summary += fmt.Sprintf(", %d %s", worst, judgement.Verdict)
	}
	return summary
}

func outputsOf(cases []submissiondb.Case) []string {
	outputs := make([]string, len(cases))
	for i, c := range cases {
		outputs[i] = c.Output
	}
	return outputs
}
