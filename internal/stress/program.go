package stress

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

const (
	maxOutput = 1 << 20 // bytes; the longest right output has about a thousand
	maxErrors = 2 << 10 // bytes kept of standard error
	// drainTime bounds the wait for a process that left the group and still
	// holds the output open.
	drainTime = 2 * time.Second
)

// A Program is a command that reads an input and prints its answers.
type Program struct {
	Command   []string
	TimeLimit time.Duration // for one input, by the clock
}

// An Outcome is how a program fared on one input.
type Outcome string

// The outcomes.
const (
	passed      Outcome = "passed"
	WrongAnswer Outcome = "wrong answer"
	Crash       Outcome = "crash"
	TimeOut     Outcome = "time-out"
	OutputLimit Outcome = "too much output"
)

// A Run is what a program did with one input.
type Run struct {
	Outcome Outcome
	Detail  string // of a crash or a limit, such as "exit status 1"
	Output  []byte
	Errors  []byte // the start of its standard error
}

var (
	errTimeOut     = errors.New("time limit")
	errOutputLimit = errors.New("output limit")
)

// run runs the program once, and leaves no process of its group behind. It does
// not judge the output. An error means that it could not start, or that ctx ended.
func (p Program) run(ctx context.Context, input []byte) (Run, error) {
	var ours, theirs [3]*os.File // the ends of standard input, output and error
	defer closeAll(&ours)
	defer closeAll(&theirs)
	for i := range ours {
		var err error
		if ours[i], theirs[i], err = os.Pipe(); err != nil {
			return Run{}, err
		}
	}
	ours[0], theirs[0] = theirs[0], ours[0]

	// With pipes of our own, Wait returns as soon as the program exits, whatever
	// its children still hold open.
	cmd := exec.Command(p.Command[0], p.Command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = theirs[0], theirs[1], theirs[2]
	kill, err := startGroup(cmd)
	if err != nil {
		return Run{}, &StartError{err}
	}
	closeAll(&theirs)
	kill = sync.OnceFunc(kill)

	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	context.AfterFunc(limited, kill)
	clock := time.AfterFunc(p.TimeLimit, func() { stop(errTimeOut) })

	// Errors on the pipes only say that the program has gone, which Wait tells.
	var r Run
	var streams sync.WaitGroup
	streams.Go(func() {
		_, _ = ours[0].Write(input)
		ours[0].Close()
	})
	streams.Go(func() {
		if r.Output, _ = io.ReadAll(io.LimitReader(ours[1], maxOutput+1)); len(r.Output) > maxOutput {
			stop(errOutputLimit)
		}
	})
	streams.Go(func() {
		r.Errors, _ = io.ReadAll(io.LimitReader(ours[2], maxErrors))
		_, _ = io.Copy(io.Discard, ours[2])
	})
	exit := cmd.Wait()
	clock.Stop()
	kill()
	drain := time.AfterFunc(drainTime, func() { closeAll(&ours) })
	streams.Wait()
	drain.Stop()

	switch cause := context.Cause(limited); {
	case ctx.Err() != nil:
		return Run{}, ctx.Err()
	case errors.Is(cause, errOutputLimit):
		r.Outcome, r.Detail = OutputLimit, fmt.Sprintf("more than %d MiB", maxOutput>>20)
	case errors.Is(cause, errTimeOut) && exit != nil:
		r.Outcome, r.Detail = TimeOut, fmt.Sprint("still running after ", p.TimeLimit)
	case exit != nil:
		r.Outcome, r.Detail = Crash, exit.Error()
	default:
		r.Outcome = passed
	}
	return r, nil
}

// closeAll may meet files that are nil or closed, which is harmless.
func closeAll(files *[3]*os.File) {
	for _, f := range files {
		f.Close()
	}
}

// A StartError says why a program could not be started.
type StartError struct{ err error }

func (e *StartError) Error() string { return "cannot start the program: " + e.err.Error() }
func (e *StartError) Unwrap() error { return e.err }
