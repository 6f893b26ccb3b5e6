package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
)

// A job is one command to run: a compiler or a program.
type job struct {
	argv, env []string
	stdin     io.Reader
	stdout    io.Writer // nil keeps the output in the result
	party     *party    // in an interaction, it stands in for both
	limits    Limits    // with defaults filled in
	stack     int64     // zero keeps the system's
	excerpt   int       // bytes kept at each end of standard error

	files   []File                       // put in its scratch folder
	collect func(scratch *os.Root) error // called after it ends, if not nil

	folder string            // outside the sandbox: run here, with no scratch folder; "." is our own
	copies map[string]string // in the sandbox: host files to copy, by their path under ProgramDir

	probe   *process.Probe // looks at it while it runs, if not nil
	control *os.File       // a fork server's socket, in place of stdin
	// fork, if not nil, runs the job as a fork server's child, in place of argv.
	fork func(context.Context, process.Spec) (process.Exit, error)
}

// ErrKilled means that something in the sandbox got a SIGKILL that none of its limits
// explains. The kernel sends that when memory runs out, so it is no verdict on the program.
var ErrKilled = errors.New("a process was ended by SIGKILL within its limits: the machine ran out of memory, or the program sent that signal itself")

// execute runs a job and names the way in which it ended.
func (r *Runner) execute(ctx context.Context, j job) (Result, error) {
	if err := cmp.Or(ctx.Err(), checkNames(j.files)); err != nil {
		return Result{}, err
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	s := streams{stderr: excerpt{keep: j.excerpt}}
	if err := s.open(j, r.sandbox != nil, stop); err != nil {
		s.close()
		return Result{}, err
	}

	var stoppedBy Status
	spec := process.Spec{
		Argv: j.argv, Env: j.env, Files: s.child, Stack: j.stack, Memory: j.limits.Memory, CPU: j.limits.CPU,
		Probe: j.probe, OwnOutput: j.party != nil,
		Exceeded: func(usage process.Usage) bool {
			if j.party != nil {
				stoppedBy = j.party.passed(usage, j.limits, r.sandbox != nil)
			} else {
				stoppedBy = j.limits.passed(usage, r.sandbox != nil)
			}
			return stoppedBy != ""
		},
	}
	var exit process.Exit
	var full bool
	var err error
	switch {
	case j.fork != nil:
		exit, err = j.fork(running, spec)
	case r.sandbox != nil:
		exit, full, err = runSandboxed(running, r.sandbox, spec, j)
	default:
		exit, err = runPlain(running, spec, j)
	}
	s.close()
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case err != nil && stoppedBy == Stopped: // the other party may end before this one has started
		exit = process.Exit{Code: -1}
	case errors.Is(err, process.ErrNotStarted):
		return Result{}, fmt.Errorf("%w: %s", err, strings.TrimSpace(s.stderr.String()))
	case err != nil:
		return Result{}, err
	case s.err != nil:
		return Result{}, fmt.Errorf("keeping the program's output: %w", s.err)
	}

	result := Result{
		ExitCode: exit.Code, Signal: exit.Signal,
		CPU: exit.CPU, Wall: exit.Wall, PeakMemory: exit.PeakMemory,
		Stdout: s.stdout.Bytes(), Stderr: s.stderr.String(),
	}
	exit.Wall = 0 // a program that ended by itself was not waiting
	status := cmp.Or(j.limits.passed(exit.Usage, r.sandbox != nil), stoppedBy)
	switch {
	case s.overflow:
		status = OutputLimit
	case full:
		status = FileLimit
	case status == "" && exit.Signal == "SIGKILL" && r.sandbox != nil:
		return Result{}, ErrKilled
	case status == "" && exit.Signal != "":
		status = Signalled
	}
	result.setStatus(cmp.Or(status, Exited), j.limits)
	return result, nil
}
