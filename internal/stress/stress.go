// Package stress hunts for a small input on which a program fails.
//
// It runs the program on generated inputs, small boards first, and shrinks the
// first failure for as long as it fails in the same way. It compares with the
// problem's own answers, so it needs no knowledge of the bug. Only the command
// line uses it: the server never runs anyone's program.
package stress

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Test is one program, tried on one problem.
type Test struct {
	Problem puzzle.Problem
	Program Program
	// Progress, if set, is called after each run.
	Progress func()
}

// A Failure is an input and what the program did with it.
type Failure struct {
	Cases []puzzle.Case
	Run
}

// recipes are the kinds of input that a hunt goes round. Most boards are small,
// because a failure that starts small shrinks best.
var recipes = [...]puzzle.Recipe{
	{MaxSide: 3}, {MaxSide: 4}, {MinSide: 4, MaxSide: 4}, {MaxSide: 4, Cases: 1},
	{MinSide: 4, MaxSide: 4}, {MaxSide: 6}, {MaxSide: 10}, {}, {MinSide: puzzle.MaxSide},
}

// Hunt tries up to a number of inputs: the killer input, then generated ones
// that depend on the seed alone. It returns the first failure or nil, and how
// many inputs the program passed.
func (t Test) Hunt(ctx context.Context, seed uint64, inputs int) (failure *Failure, passes int, err error) {
	seeds := rand.New(rand.NewPCG(seed, 0))
	cases := answer.Killer(t.Problem)
	for ; passes < inputs; passes++ {
		if passes > 0 || len(cases) == 0 {
			recipe := recipes[max(passes-1, 0)%len(recipes)]
			recipe.Seed = seeds.Uint64()
			if cases, err = puzzle.Generate(t.Problem, recipe); err != nil {
				return nil, passes, err
			}
		}
		run, err := t.try(ctx, cases)
		if err == nil && run.Outcome == TimeOut {
			// A busy machine or a cold start must not accuse a good program.
			run, err = t.try(ctx, cases)
		}
		if err != nil {
			return nil, passes, err
		}
		if run.Outcome != passed {
			return &Failure{cases, run}, passes, nil
		}
	}
	return nil, passes, nil
}

// try runs the program and judges its output.
func (t Test) try(ctx context.Context, cases []puzzle.Case) (Run, error) {
	if err := ctx.Err(); err != nil {
		return Run{}, err
	}
	run, err := t.Program.run(ctx, puzzle.Input(cases...))
	if run.Outcome == passed && !answer.Accepted(answer.Expected(cases), run.Output) {
		run.Outcome = WrongAnswer
	}
	if t.Progress != nil {
		t.Progress()
	}
	return run, err
}

// Diagnose names the known mistakes that explain a failure, or returns nil. It
// runs the program a few more times to choose among them, unless ctx has ended.
func (t Test) Diagnose(ctx context.Context, f Failure) *answer.Diagnosis {
	failed, ok := f.trial()
	if !ok || answer.Diagnose(t.Problem, failed, nil) == nil {
		return nil
	}
	var others []answer.Trial
	for _, cases := range t.probes(f.Outcome) {
		run, err := t.try(ctx, cases)
		if trial, ok := (Failure{cases, run}).trial(); ok && err == nil {
			others = append(others, trial)
		}
	}
	return answer.Diagnose(t.Problem, failed, others)
}

// probes returns inputs on which the known mistakes differ.
func (t Test) probes(outcome Outcome) [][]puzzle.Case {
	killer := answer.Killer(t.Problem)
	if outcome == Crash {
		return slices.Collect(slices.Chunk(killer, 1)) // a crash hides the other cases of its input
	}
	probes := [][]puzzle.Case{killer}
	if cases, err := puzzle.Generate(t.Problem, puzzle.Recipe{MaxSide: 8}); err == nil {
		probes = append(probes, cases)
	}
	return probes
}

// trial is not ok for a run that was cut short, which says nothing of answers.
func (f Failure) trial() (trial answer.Trial, ok bool) {
	return answer.Trial{Cases: f.Cases, Output: f.Output, Crashed: f.Outcome == Crash},
		f.Outcome != TimeOut && f.Outcome != OutputLimit
}
