package tester

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
)

// A Tester tries one program on one problem. Only those two fields are needed.
type Tester struct {
	Problem Problem
	Program *program.Program

	// Tests, if not nil, replaces the problem's tests.
	Tests []Test
	// TimeLimit and MemoryLimit (in bytes), if not zero, replace the problem's limits.
	TimeLimit   time.Duration
	MemoryLimit int64
	// Jobs is the most runs at a time. The default is one.
	Jobs int
	// EveryTest makes [Tester.Judge] skip no test.
	EveryTest bool
	// StopEarly makes it stop at the first failure, unless the points need more.
	StopEarly bool
	// ExpectTimeOut spares a program that runs out of time its second run.
	ExpectTimeOut bool
	// ShrinkTime bounds the shrinking of a failure. With zero it is shown as it is,
	// and the sanitizers are not run.
	ShrinkTime time.Duration
	// KeepSecrets makes [Tester.Explain] look for an input that students may see.
	// [Failure.Public] says whether it found one.
	KeepSecrets bool
	// HuntInputs, if not zero, replaces the number of inputs that it tries for that, and
	// that [Tester.Suggest] checks an edit on.
	HuntInputs int
	// Quick makes runs cheap to start, where that can be done. No verdict rests on such a run.
	Quick bool

	// OnResult is told of each test that is judged or hunted with, in order.
	OnResult func(Result)
	// OnShrink is told after each run of the shrinker how many it has made, and the
	// size of the smallest failing input so far. Calls never overlap.
	OnShrink func(runs, smallestBytes int)
	// OnEdit is told how many edits [Tester.Suggest] has tried, and how many it has.
	OnEdit func(tried, all int)

	short program.Limits // those that are set lower the limits, for an experiment
}

// Build builds a source for a problem. The errors are those of [program.Runner.Build].
func Build(ctx context.Context, runner *program.Runner, p Problem, source program.Source) (*program.Program, error) {
	if builder, ok := p.(Builder); ok {
		return builder.Build(ctx, source)
	}
	return runner.Build(ctx, source)
}

func (t Tester) jobs() int { return max(t.Jobs, 1) }

func (t Tester) tests() []Test {
	if t.Tests != nil {
		return t.Tests
	}
	return t.Problem.Tests()
}

// Limits returns the limits that the program runs under.
func (t Tester) Limits() program.Limits {
	limits := t.Problem.Limits()
	limits.CPU, limits.Memory = cmp.Or(t.TimeLimit, limits.CPU), cmp.Or(t.MemoryLimit, limits.Memory)
	return limits
}

// Try runs the program on one test and judges the run. The trial has the test's data.
func (t Tester) Try(ctx context.Context, test Test) (Trial, error) {
	data, err := test.Load(ctx)
	if err != nil {
		return Trial{}, fmt.Errorf("reading the test %s: %w", test.Name, err)
	}
	test.Record = true
	trial, err := t.run(ctx, test.With(data))
	trial.Data = data
	return trial, err
}

// run is [Tester.Try] without the data, which may be too large to keep.
func (t Tester) run(ctx context.Context, test Test) (Trial, error) {
	limits := t.Limits()
	if test.DoubleTime {
		limits.CPU *= 2
	}
	if test.TimeLimit > 0 {
		limits.CPU = min(limits.CPU, test.TimeLimit)
	}
	limits.CPU, limits.Memory = min(limits.CPU, cmp.Or(t.short.CPU, limits.CPU)), min(limits.Memory, cmp.Or(t.short.Memory, limits.Memory))
	limits.Wall = cmp.Or(t.short.Wall, limits.Wall)
	test.Quick = t.Quick
	trial, err := t.Problem.Run(ctx, t.Program, test, limits)
	trial.Test = test
	return trial, err
}

// tryFairly gives a program that ran out of processor time a second chance. A cold
// start, or a neighbour that shares the core, can make the same work take longer.
func (t Tester) tryFairly(ctx context.Context, test Test) (Trial, error) {
	return t.fairly(ctx, test, t.Try)
}

func (t Tester) fairly(ctx context.Context, test Test, try Try) (Trial, error) {
	trial, err := try(ctx, test)
	if err == nil && trial.Run.Status == program.TimeLimit && !t.ExpectTimeOut {
		return try(ctx, test)
	}
	return trial, err
}

// quickly returns the tester with runs that are cheap to start.
func (t Tester) quickly() Tester {
	t.Program, t.Quick = t.Program.Plain(), true
	return t
}
