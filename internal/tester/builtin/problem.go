// Package builtin lets package tester test programs on a built-in problem.
//
// Such a problem has a solver, so it can answer any input. From its generator this
// package makes a fixed suite of tests, and inputs to hunt with. It shrinks a failure
// by dropping cases and asking each case for smaller ones. It names a known mistake
// only when that matches every run, and finds other causes by experiment.
package builtin

import (
	"context"
	"strings"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Problem is a built-in problem as a [tester.Problem], with all the optional
// interfaces. It makes each test when first asked, and keeps it.
type Problem struct {
	puzzle puzzle.Problem
	tests  []tester.Test
}

var _ interface {
	tester.Problem
	tester.Preparer
	tester.Shrinker
	tester.Generator
	tester.Diagnoser
	tester.Varier
	tester.Scaler
} = Problem{}

// New returns a problem with its fixed suite.
func New(p puzzle.Problem) Problem { return Problem{p, suite(p, 0)} }

// Limits returns the contest's limits.
func (p Problem) Limits() program.Limits {
	const output = 1 << 20 // the longest right output has about a thousand bytes
	d := p.puzzle.Describe()
	return program.Limits{CPU: d.TimeLimit, Memory: d.MemoryLimit, Output: output}
}

// Tests returns the suite. All but the sample are secret.
func (p Problem) Tests() []tester.Test { return p.tests }

// Run compares the output's raw bytes, token by token.
func (Problem) Run(ctx context.Context, p *program.Program, test tester.Test, limits program.Limits) (tester.Trial, error) {
	return tester.RunAndCompare(ctx, p, test, limits)
}

// TestOf reads an input in any form that the archive knows, and returns it in the
// contest's exact format.
func (p Problem) TestOf(_ context.Context, input []byte) (tester.Test, error) {
	cases, err := p.read(input)
	if err != nil {
		return tester.Test{}, errs.Errorf(errs.Invalid, "%w", err)
	}
	test := testOf(cases)
	test.Unchecked = !p.legal(cases)
	return test, nil
}

func (p Problem) read(input []byte) ([]puzzle.Case, error) {
	read, err := intake.Read(puzzle.Problems{p.puzzle}, p.puzzle, input, intake.Options{})
	return read.Cases, err
}

// legal reports whether the contest allows an input of these cases.
func (p Problem) legal(cases []puzzle.Case) bool {
	r := puzzle.NewReader(puzzle.Input(cases...))
	r.Strict = true
	_, err := puzzle.Parse(p.puzzle, r)
	return err == nil
}

func testOf(cases []puzzle.Case) tester.Test { return tester.Test{}.With(dataOf(cases)) }

func dataOf(cases []puzzle.Case) tester.Data {
	return tester.Data{Input: puzzle.Input(cases...), Answer: []byte(strings.Join(answer.Expected(cases), ""))}
}
