package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

func programCommands() []*cobra.Command {
	return []*cobra.Command{testCommand(), shrinkCommand(), stressCommand()}
}

// programFlags are the flags that test, shrink and stress share.
type programFlags struct {
	problem               problemFlags
	timeLimit, shrinkTime time.Duration
	memoryLimit, out      string
	jobs                  int
	json, sandbox         bool
}

func addProgramFlags(cmd *cobra.Command, f *programFlags, shrinkTime time.Duration) {
	addProblemFlags(cmd, &f.problem)
	flags := cmd.Flags()
	flags.DurationVar(&f.timeLimit, "time-limit", 0, "the processor time for one input (default: the contest's)")
	flags.StringVar(&f.memoryLimit, "memory-limit", "", "the memory for one input, as a `size` such as 512MiB (default: the contest's)")
	flags.DurationVar(&f.shrinkTime, "shrink-time", shrinkTime, "the most time to spend on shrinking")
	flags.IntVar(&f.jobs, "jobs", 0, "the `number` of runs at a time (default: all cores, or 1 for a command)")
	flags.StringVar(&f.out, "out", "", "write the smallest failing input to a `file`")
	flags.BoolVar(&f.json, "json", false, "print the report as JSON")
	flags.BoolVar(&f.sandbox, "sandbox", false, "build and run inside bubblewrap, for a program that is not your own (Linux)")
}

// A subject is what the arguments ask to test. It has a source or a command.
type subject struct {
	problem string // empty for a folder of tests without one
	source  string
	command []string
}

// splitAtDash returns the arguments before --, and the command after it.
func splitAtDash(cmd *cobra.Command, args []string) (own, command []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// subjectOf reads the arguments PROBLEM SOURCE, or PROBLEM -- COMMAND.
func subjectOf(cmd *cobra.Command, own, command []string) (subject, error) {
	switch {
	case len(own) == 2 && len(command) == 0:
		return subject{problem: own[0], source: own[1]}, nil
	case len(own) == 1 && len(command) > 0:
		return subject{problem: own[0], command: command}, nil
	}
	return subject{}, usageErrorf("name the problem and a source file, or %s, as in:\n%s", howToGiveCommand, cmd.Example)
}

const howToGiveCommand = "the problem, then -- and the command"

// withTester finds the problem, builds the program, and calls work. It reports a
// compile error itself.
func withTester(cmd *cobra.Command, s subject, f programFlags, work func(context.Context, tester.Tester) error) error {
	t, err := f.tester(s)
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	// The program has a process group of its own, so a closing terminal tells only us.
	if !signal.Ignored(syscall.SIGHUP) {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	runner, err := program.New(ctx, program.Options{Sandbox: f.sandbox})
	if err != nil {
		return err
	}
	if s.swapped(runner) {
		return usageErrorf("the arguments are swapped: name the problem first, as in: %s %s %s", cmd.CommandPath(), s.source, s.problem)
	}
	t.Problem = tester.Unknown{}
	if s.problem != "" {
		var done func()
		if t.Problem, done, err = f.problem.find(cmd, s.problem, runner); err != nil {
			return err
		}
		defer done()
	}

	printNotes(cmd, s.sizeNotes())
	printNotes(cmd, s.commandNotes())
	t.Program, err = s.build(ctx, runner, t.Problem)
	if failure, ok := errors.AsType[*program.CompileError](err); ok {
		report := tester.CompileFailure(failure)
		return finishReport(cmd, f, report, report.Summary())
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

// tester returns a Tester with all that the flags say.
func (f programFlags) tester(s subject) (t tester.Tester, err error) {
	t = tester.Tester{TimeLimit: f.timeLimit, ShrinkTime: f.shrinkTime, Jobs: f.jobs}
	if f.timeLimit < 0 || f.shrinkTime < 0 || f.jobs < 0 {
		return t, usageErrorf("a time or --jobs cannot be negative")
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

func (s subject) build(ctx context.Context, runner *program.Runner, p tester.Problem) (built *program.Program, err error) {
	if s.command != nil {
		if built, err = runner.Command(s.command); err != nil {
			return nil, fmt.Errorf("cannot start the program: %w", err)
		}
		return built, nil
	}
	if _, err := os.Stat(s.source); errors.Is(err, fs.ErrNotExist) {
		return nil, usageErrorf("there is no file %s: name a source file, or %s", s.source, howToGiveCommand)
	}
	source, err := program.ReadSource(s.source)
	if err != nil {
		return nil, err
	}
	return tester.Build(ctx, runner, p, source)
}

// swapped reports whether a source file stands in the problem's place, and none in its own.
func (s subject) swapped(runner *program.Runner) bool {
	isSource := func(name string) bool {
		_, known := runner.LanguageOf(name)
		return known
	}
	info, err := os.Stat(s.problem)
	return err == nil && !info.IsDir() && isSource(s.problem) && s.source != "" && !isSource(s.source)
}

// commandNotes says which program is run, if its name is both on the PATH and in this folder.
func (s subject) commandNotes() []string {
	if len(s.command) == 0 || filepath.Base(s.command[0]) != s.command[0] {
		return nil
	}
	name := s.command[0]
	here, err := os.Stat(name)
	path, notFound := exec.LookPath(name)
	if err != nil || here.IsDir() || notFound != nil {
		return nil
	}
	if there, err := os.Stat(path); err != nil || os.SameFile(here, there) {
		return nil
	}
	return []string{fmt.Sprintf("This runs %s, not the file %s in this folder. To run that, write it as .%c%[2]s", path, name, filepath.Separator)}
}

// sizeNotes says if the contest of a built-in problem would refuse the source for its size.
func (s subject) sizeNotes() []string {
	p, unknown := problems.Find(s.problem)
	info, err := os.Stat(s.source)
	if unknown != nil || err != nil {
		return nil
	}
	limit := p.Describe().SourceLimit
	if limit == 0 || info.Size() <= limit {
		return nil
	}
	return []string{fmt.Sprintf("%s has %s bytes, and the contest takes at most %s.", s.source, humanize.Comma(info.Size()), humanize.Comma(limit))}
}
