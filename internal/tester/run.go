package tester

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester/compare"
	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// RunAndCompare is the simplest [Problem.Run]: the program reads the input, and its
// output must have the answer's tokens.
func RunAndCompare(ctx context.Context, p *program.Program, test Test, limits program.Limits) (Trial, error) {
	input, err := test.Input.Open(ctx)
	if err != nil {
		return Trial{}, err
	}
	defer input.Close()
	run, err := p.Run(ctx, program.Request{Stdin: input, Limits: limits, Quick: test.Quick})
	if err != nil || !run.OK() {
		return Trial{Run: run, Check: FailedRun(run, limits)}, err
	}
	answer, err := ReadAll(ctx, test.Answer)
	return Trial{Run: run, Check: Compare(answer, run.Stdout, compare.Options{})}, err
}

// FailedRun judges a run that did not end well.
func FailedRun(run program.Result, limits program.Limits) Check {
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

// FailsLike reports whether two trials fail in the same way: with one verdict, and after
// a crash with one signal or exit status. A program that spins and one that sleeps differ too.
func (t Trial) FailsLike(other Trial) bool {
	if t.Verdict != other.Verdict || t.Verdict == TimeLimit && t.Run.Status != other.Run.Status {
		return false
	}
	return t.Verdict != RunTimeError || t.Run.Signal == other.Run.Signal && t.Run.ExitCode == other.Run.ExitCode
}
