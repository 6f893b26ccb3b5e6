package main

import (
	"cmp"
	"context"
	"errors"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/packaged"
)

func programCommands() []*cobra.Command {
	return []*cobra.Command{testCommand(), shrinkCommand(), stressCommand(), rulesCommand()}
}

// programFlags are the flags that test, shrink and stress share.
type programFlags struct {
	problem               problemFlags
	suggest               suggestFlags
	timeLimit, shrinkTime time.Duration
	memoryLimit, out      string
	jobs                  int
	json, sandbox         bool
}

func addProgramFlags(cmd *cobra.Command, f *programFlags, shrinkTime time.Duration) {
	addProblemFlags(cmd, &f.problem)
	addSuggestFlags(cmd, &f.suggest)
	flags := cmd.Flags()
	flags.Var(timeLimitFlag{&f.timeLimit}, "time-limit", "the processor time for one input (default: the contest's)")
	flags.StringVar(&f.memoryLimit, "memory-limit", "", "the memory for one input, as a `size` such as 512MiB (default: the contest's)")
	flags.DurationVar(&f.shrinkTime, "shrink-time", shrinkTime, "the most time to spend on shrinking")
	flags.IntVar(&f.jobs, "jobs", 0, "the `number` of runs at a time (default: all cores, or 1 for a command)")
	flags.StringVar(&f.out, "out", "", "write the smallest failing input to a `file`")
	flags.BoolVar(&f.json, "json", false, "print the report as JSON")
	flags.BoolVar(&f.sandbox, "sandbox", false, "build and run inside bubblewrap, for a program that is not your own (Linux)")
}

// withTester finds the problem, builds the program, and calls work. It reports a
// compile error itself.
func withTester(cmd *cobra.Command, s subject, f programFlags, work func(context.Context, tester.Tester) error) error {
	t, err := f.tester(s)
	if err != nil {
		return err
	}
	ctx, stop := untilHangUp(cmd.Context())
	defer stop()
	runner, err := program.New(ctx, program.Options{Sandbox: f.sandbox})
	if err != nil {
		return err
	}
	if s.swapped(runner) {
		return usageErrorf("the arguments are swapped: name the problem first, as in: %s %s %s", cmd.CommandPath(), s.source, s.problem)
	}
	var done func()
	if t.Problem, done, err = f.problem.find(cmd, s.problem, runner); err != nil {
		return err
	}
	defer done()

	printNotes(cmd, s.sizeNotes())
	printNotes(cmd, s.commandNotes())
	t.Program, err = s.build(ctx, runner, t.Problem)
	if failure, ok := errors.AsType[*program.CompileError](err); ok {
		report := tester.CompileFailure(failure)
		return finishReport(cmd, f, report, report.Summary())
	}
	if p, ok := t.Problem.(*packaged.Problem); ok && err == nil && t.TimeLimit == 0 {
		err = settleTimeLimit(ctx, cmd, p, cmp.Or(f.jobs, runtime.GOMAXPROCS(0)))
	}
	if err == nil {
		printNotes(cmd, runner.Caveats(t.Limits()))
		err = work(ctx, t)
	}
	switch {
	case errors.As(err, new(*program.UsageError)):
		return exitError{exitUsage, err}
	case errors.Is(err, context.Canceled):
		return errors.New("stopped")
	}
	return err
}

// untilHangUp ends a context when the terminal closes. A program has a process group of
// its own, so only we are told.
func untilHangUp(ctx context.Context) (context.Context, context.CancelFunc) {
	if signal.Ignored(syscall.SIGHUP) {
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}

func settleTimeLimit(ctx context.Context, cmd *cobra.Command, p *packaged.Problem, jobs int) error {
	return p.SettleTimeLimit(ctx, jobs, func() {
		cmd.PrintErrln("note: The package states no time limit, so its accepted programs are timed now, once. --time-limit skips that.")
	})
}

// tester returns a Tester with all that the flags say.
func (f programFlags) tester(s subject) (t tester.Tester, err error) {
	t = tester.Tester{TimeLimit: f.timeLimit, ShrinkTime: f.shrinkTime, Jobs: f.jobs}
	if f.timeLimit < 0 || f.shrinkTime < 0 || f.suggest.time < 0 || f.jobs < 0 {
		return t, usageErrorf("a time or --jobs cannot be negative")
	}
	if err := checkOut(f.out, append([]string{s.problem, s.source, f.problem.standIns.Reference, f.problem.standIns.Generator,
		f.problem.standIns.Checker, f.problem.standIns.Validator, f.problem.standIns.Rules}, s.command...)...); err != nil {
		return t, err
	}
	// A command runs in our own folder, where two runs of it might share a file.
	if f.jobs == 0 && s.command == nil {
		t.Jobs = runtime.GOMAXPROCS(0)
	}
	if f.memoryLimit != "" {
		t.MemoryLimit, err = parseMemory("--memory-limit", f.memoryLimit)
	}
	return t, err
}

// A timeLimitFlag is a duration that may also be a bare number of seconds.
type timeLimitFlag struct{ limit *time.Duration }

func (f timeLimitFlag) Set(text string) (err error) {
	if *f.limit, err = time.ParseDuration(text); err != nil {
		*f.limit, err = catalog.ParseTimeLimit(text)
	}
	return err
}

func (f timeLimitFlag) String() string {
	if *f.limit == 0 {
		return "" // so that the help gives no default
	}
	return f.limit.String()
}

func (timeLimitFlag) Type() string { return "duration" }
