package tester

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester/cause"
)

// Every run that passes a limit takes long, so such a failure is shrunk under a far lower
// limit: a little more than the program needs to start. Only the result is run under the
// real one. An endless loop or a huge table passes both. Slow work does not, and is not shrunk.

const needsBetterMethod = "The failing input was not shrunk: no small input was found on which the program exceeds the limit, " +
	"so it probably needs a more efficient method."

// reproduce runs a test that the judge saw fail. A time-out has been seen twice by then, and is not waited for again.
func (t Tester) reproduce(ctx context.Context, test Test, result Result) (Trial, error) {
	if limits := t.Limits(); result.Verdict == TimeLimit && result.CPUMS >= limits.CPU.Milliseconds() {
		brief := t
		brief.short.CPU = limits.CPU / 20
		trial, err := brief.Try(ctx, test)
		if err != nil || trial.Run.Status == program.TimeLimit && trial.Exchange == nil {
			trial.Check, trial.Run.CPU = FailedRun(trial.Run, limits), limits.CPU
			return trial, err
		}
	}
	return t.Try(ctx, test)
}

// shrinkCostly explains a failure that passes the limit on time or on memory.
func (e *explanation) shrinkCostly(ctx context.Context) error {
	// What the program needs to start shows on an empty input, unless it hangs on that.
	brief := e.Tester
	brief.short = program.Limits{CPU: min(e.Limits().CPU/4, 400*time.Millisecond), Wall: 500 * time.Millisecond, Memory: min(e.Limits().Memory, 256<<20)}
	start, err := brief.runUnjudged(ctx, nil)
	if err != nil {
		return err
	} else if start.Status != program.Exited && start.Status != program.Signalled {
		start = program.Result{}
	}
	if e.smallest.Run.Status == program.TimeLimit {
		if err := e.measureGrowth(ctx); err != nil || e.slow {
			e.note(needsBetterMethod)
			return err
		}
	}
	failure, notes, report := e.smallest, e.notes, e.report
	for range 2 {
		e.lowered = lowerLimits(failure, start)
		e.short = e.lowered
		err := errors.Join(e.trySmallestTest(ctx), e.shrink(ctx))
		if e.short = (program.Limits{}); err != nil || bytes.Equal(e.smallest.Input, failure.Input) {
			e.smallest = failure
			return err
		}
		again, err := e.try(ctx, e.smallest.Test)
		if err == nil && again.Verdict == failure.Verdict {
			e.smallest = again
			return nil
		}
		e.smallest, e.first, e.notes, e.report = failure, failure, notes, report
		// The program may need more to start than the empty input showed.
		if err != nil || again.Verdict != Accepted || len(again.Input) > 100 {
			e.note(needsBetterMethod)
			return err
		}
		start = again.Run
	}
	e.note(needsBetterMethod)
	return nil
}

func lowerLimits(failure Trial, start program.Result) program.Limits {
	switch cpu := 2*start.CPU + 30*time.Millisecond; {
	case failure.Verdict == MemoryLimit:
		return program.Limits{Memory: 2*start.PeakMemory + 96<<20}
	case failure.Run.Status == program.WallLimit:
		return program.Limits{Wall: cpu + 200*time.Millisecond}
	default:
		return program.Limits{CPU: cpu}
	}
}

// runUnjudged runs the program on an input that has no known answer.
func (t Tester) runUnjudged(ctx context.Context, input []byte) (program.Result, error) {
	trial, err := t.run(ctx, Test{}.With(Data{Input: input}))
	return trial.Run, err
}

// trySmallestTest starts from the smallest test if that passes the limit too, which spares many slow runs.
func (e *explanation) trySmallestTest(ctx context.Context) error {
	tests := e.allowedTests()
	if len(tests) == 0 {
		return nil
	}
	smallest := slices.MinFunc(tests, func(a, b Test) int { return cmp.Compare(a.Input.Size(), b.Input.Size()) })
	if e.failsSmallestTest = smallest.Input.Size() >= int64(len(e.smallest.Input)); e.failsSmallestTest {
		return nil
	}
	trial, err := e.try(ctx, smallest)
	if err != nil || trial.Verdict != e.smallest.Verdict {
		return err
	}
	secret, err := e.secrets.has(ctx, trial.Input)
	if err == nil && !secret {
		e.smallest, e.first, e.failsSmallestTest = trial, trial, true
	}
	return err
}

// explainHang tells a loop that never ends on some inputs from a program that ends on none.
func (e *explanation) explainHang(ctx context.Context) error {
	if e.smallest.Verdict != TimeLimit || e.slow {
		return nil
	}
	var c cause.Cause
	switch limit := e.Limits().CPU; {
	case e.near != nil && e.near.Run.CPU < limit/5 && e.smallest.Run.Status == program.TimeLimit && !e.hasLargeNumber(ctx):
		c = cause.Cause{Kind: cause.EndlessLoop, Habit: "is caught in an endless loop",
			Message:  "It seems caught in an endless loop, and not just slow.",
			Evidence: fmt.Sprintf("It is still running after %v on this input, and takes %d ms on one that is nearly the same.", limit, e.near.Run.CPU.Milliseconds())}
	case e.failsSmallestTest && len(e.smallest.Input) <= smallInput:
		c = cause.Cause{Kind: cause.AlwaysSlow, Habit: "runs out of time even on the smallest test",
			Message: "It runs out of time even on the smallest test. Look for slow work at the start, " +
				"a loop that never ends, or one that waits for more input after the last line."}
	default:
		return nil
	}
	line, err := e.spinningLine(ctx)
	if line > 0 {
		c.Message += fmt.Sprintf(" Line %d runs again and again.", line)
	}
	e.found(e.source().At(line, c))
	return err
}

// hasLargeNumber reports whether a loop that ends could be slow on the smallest input, and
// quick on one beside it: as trial division is on a prime.
func (e *explanation) hasLargeNumber(ctx context.Context) bool {
	const large = 100_000
	d := e.document(ctx)
	for i := 0; d != nil && i < len(d.Tokens); i++ {
		if n := d.Tokens[i].Value; d.IsNumber(i) && max(n, -n) > large {
			return true
		}
	}
	return false
}

func (e *explanation) spinningLine(ctx context.Context) (int, error) {
	if e.lowered.CPU == 0 {
		return 0, nil
	}
	covered, ok, err := e.covered(ctx)
	if !ok {
		return 0, err
	}
	covered.short.CPU = 2 * e.lowered.CPU
	var ended program.Result
	stopped, err := covered.runUnjudged(ctx, e.smallest.Input)
	if err == nil && e.near != nil {
		ended, err = covered.runUnjudged(ctx, e.near.Input)
	}
	if stopped.Status != program.TimeLimit {
		return 0, err
	}
	return e.source().SpinningLine(stopped.Coverage, ended.Coverage), err
}
