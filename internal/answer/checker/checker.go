// Package checker lets a contest system judge a team's output for a built-in
// problem, by the conventions of ICPC problem packages or of testlib.
//
// Package compare decides, on raw bytes, so the verdict is the one that any
// other contest system would give. Package answer only explains it.
package checker

import (
	"fmt"
	"io"
	"strings"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/tester/compare"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Test is an input's cases, and the jury's answer to them.
type Test struct {
	Problem    puzzle.Problem
	Cases      []puzzle.Case
	Answer     []byte
	AnswerPath string // for messages
}

// Check judges a team's output. A jury's answer that is itself wrong is an error,
// so that no team is blamed for it.
func (t Test) Check(team io.Reader, o compare.Options) (Result, error) {
	expected, jury := answer.Expected(t.Cases), t.Answer
	accepted := answer.Check(t.Problem, t.Cases, expected, jury)
	if !accepted.Accepted {
		return Result{}, fmt.Errorf("the jury's answer %s is not right. %s", t.AnswerPath, accepted.Summary)
	}
	if plain := []byte(strings.Join(expected, "")); compare.Tokens(plain, jury, compare.Options{}) != nil {
		jury = plain // it is right, but saved in a way that no team's output would match
	}
	output, err := io.ReadAll(io.LimitReader(team, puzzle.MaxBytes+1))
	if err != nil {
		return Result{}, err
	}
	if len(output) > puzzle.MaxBytes { // no error, since a team must not be able to make the checker fail
		return Result{PresentationError, "Wrong answer: the output is far too long.\n"}, nil
	}
	difference := compare.Tokens(jury, output, o)
	if difference == nil {
		return Result{Accepted, accepted.Text()}, nil
	}
	switch report := answer.Check(t.Problem, t.Cases, expected, output); {
	case report.Accepted:
		return Result{PresentationError, "The answers are right, but not as raw bytes. " + difference.Message + "\n"}, nil
	case o.Floats: // the report would also mark numbers that are within the tolerance
		return Result{WrongAnswer, difference.Message + "\n"}, nil
	case len(report.Troubles) > 0:
		return Result{PresentationError, report.Text()}, nil
	default:
		return Result{WrongAnswer, report.Text()}, nil
	}
}
