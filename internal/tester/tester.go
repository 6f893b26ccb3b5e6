package tester

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/text/wording"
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
	// ShrinkTime bounds the shrinking of a failure. With zero it is shown as it is,
	// and the sanitizers are not run.
	ShrinkTime time.Duration

	// OnResult is told of each test that is judged or hunted with, in order.
	OnResult func(Result)
	// OnShrink is told after each run of the shrinker how many it has made, and the
	// size of the smallest failing input so far. Calls never overlap.
	OnShrink func(runs, smallestBytes int)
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

// Try runs the program on one test and judges the run.
func (t Tester) Try(ctx context.Context, test Test) (Trial, error) {
	if err := ctx.Err(); err != nil {
		return Trial{}, err
	}
	data, err := test.Open(ctx)
	if err != nil {
		return Trial{}, fmt.Errorf("opening the test %s: %w", test.Name, err)
	}
	limits := t.Limits()
	if test.DoubleTime {
		limits.CPU *= 2
	}
	if test.TimeLimit > 0 {
		limits.CPU = min(limits.CPU, test.TimeLimit)
	}
	run, err := t.Program.Run(ctx, program.Request{Stdin: bytes.NewReader(data.Input), Limits: limits})
	if err != nil {
		return Trial{}, err
	}
	trial := Trial{Test: test, Data: data, Run: run}
	if run.OK() {
		trial.Check, err = t.Problem.Check(ctx, test, data, run.Stdout)
	} else {
		trial.Check = stopped(run, limits)
	}
	return trial, err
}

// tryFairly gives a program that ran out of processor time a second chance. A cold
// start, or a neighbour that shares the core, can make the same work take longer.
func (t Tester) tryFairly(ctx context.Context, test Test) (Trial, error) {
	trial, err := t.Try(ctx, test)
	if err == nil && trial.Run.Status == program.TimeLimit && !t.EveryTest {
		return t.Try(ctx, test.With(trial.Data))
	}
	return trial, err
}

// stopped judges a run that did not end well.
func stopped(run program.Result, limits program.Limits) Check {
	verdict, message := RunTimeError, "Crash: "+run.Detail+"."
	switch run.Status {
	case program.TimeLimit:
		verdict, message = TimeLimit, fmt.Sprintf("Time-out: still running after %v of processor time.", limits.CPU)
	case program.WallLimit:
		verdict, message = TimeLimit, fmt.Sprintf("Time-out: still running after %v.\nIt was stopped after %v by the clock, with %d ms of processor time used: it sleeps, or waits for something.",
			limits.CPU, run.Wall.Round(100*time.Millisecond), run.CPU.Milliseconds())
	case program.MemoryLimit:
		verdict, message = MemoryLimit, fmt.Sprintf("Too much memory: more than %s.", wording.Size(limits.Memory))
	case program.OutputLimit:
		verdict, message = OutputLimit, fmt.Sprintf("Too much output: more than %s.", wording.Size(cmp.Or(limits.Output, int64(len(run.Stdout)))))
	case program.FileLimit:
		verdict, message = OutputLimit, "Too much output: "+run.Detail+"."
	}
	return Check{Verdict: verdict, Message: message}
}
