package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
	"github.com/contestarchive/contest-archive/internal/program/internal/sandbox"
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

func runPlain(ctx context.Context, spec process.Spec, j job) (exit process.Exit, err error) {
	spec.Env = append(withoutVariables(os.Environ(), spec.Env), spec.Env...)
	if j.folder != "" {
		spec.Dir = j.folder
		return process.Run(ctx, spec)
	}
	if spec.Dir, err = os.MkdirTemp("", "archive-run-"); err != nil {
		return exit, err
	}
	defer os.RemoveAll(spec.Dir)
	if err := writeFiles(spec.Dir, j.files); err != nil {
		return exit, err
	}
	if j.collect == nil {
		return process.Run(ctx, spec)
	}
	scratch, err := os.OpenRoot(spec.Dir)
	if err != nil {
		return exit, err
	}
	defer scratch.Close()
	if exit, err = process.Run(ctx, spec); err != nil {
		return exit, err
	}
	return exit, j.collect(scratch)
}

// withoutVariables returns env without the variables that others sets.
func withoutVariables(env, others []string) []string {
	set := map[string]bool{}
	for _, variable := range others {
		name, _, _ := strings.Cut(variable, "=")
		set[name] = true
	}
	var kept []string
	for _, variable := range env {
		if name, _, _ := strings.Cut(variable, "="); !set[name] {
			kept = append(kept, variable)
		}
	}
	return kept
}

func runSandboxed(ctx context.Context, box *sandbox.Sandbox, spec process.Spec, j job) (exit process.Exit, full bool, err error) {
	var files []sandbox.File
	defer func() {
		for _, f := range files {
			f.Content.Close()
		}
	}()
	for name, host := range j.copies {
		content, err := os.Open(host)
		if err != nil {
			return exit, false, err
		}
		files = append(files, sandbox.File{Path: path.Join(sandbox.ProgramDir, name), Content: content})
	}
	for _, f := range j.files {
		var content *os.File
		if !f.isFolder() {
			if content, err = process.Input(f.reader()); err != nil {
				return exit, false, err
			}
		}
		files = append(files, sandbox.File{Path: path.Join(sandbox.ScratchDir, f.Name), Content: content})
	}
	exit, left, err := box.Run(ctx, spec, sandbox.Job{Files: files, Scratch: j.limits.Files, Tasks: j.limits.Processes})
	if err != nil {
		return exit, false, err
	}
	defer left.Scratch.Close()
	if j.collect != nil && !left.Full {
		err = j.collect(left.Scratch)
	}
	return exit, left.Full, err
}
