package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/client"
	"github.com/contestarchive/contest-archive/internal/progress"
	"github.com/contestarchive/contest-archive/internal/stress"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

type stressOptions struct {
	seed                  uint64
	runs                  int
	timeLimit, shrinkTime time.Duration
	out                   string
	server                serverFlags
}

func programCommands() []*cobra.Command { return []*cobra.Command{stressCommand()} }

func stressCommand() *cobra.Command {
	var o stressOptions
	cmd := &cobra.Command{
		Use:   "stress PROBLEM [flags] -- COMMAND...",
		Short: "Hunt a failing input for a local program, and shrink it",
		Long: `Run a program on generated inputs until it gives a wrong answer, crashes or runs
out of time. Then shrink that input, and name the mistake if it is a known one.

The program reads standard input and prints to standard output. It runs on this
machine only: --server uploads just the failing input and the output, and prints
the link. The exit status is 1 when a failure is found.`,
		Example: `  archive stress floodit -- ./mine
  archive stress slitherlink --out failing.in -- python3 mine.py`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 || cmd.ArgsLenAtDash() != 1 {
				return errors.New("name the problem, then -- and the command, as in: archive stress PROBLEM -- ./mine")
			}
			return nil
		},
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return stressProgram(cmd, args, o) },
	}
	flags := cmd.Flags()
	addSeedFlag(cmd, &o.seed)
	flags.IntVar(&o.runs, "runs", 200, "the `number` of inputs to try")
	flags.DurationVar(&o.timeLimit, "time-limit", 0, "the time for one input (default: the contest's)")
	flags.DurationVar(&o.shrinkTime, "shrink-time", 30*time.Second, "the most time to spend on shrinking")
	flags.StringVar(&o.out, "out", "", "write the failing input to a `file`")
	addServerFlags(cmd, &o.server)
	return cmd
}

func stressProgram(cmd *cobra.Command, args []string, o stressOptions) error {
	p, err := findProblem(args[0])
	if err != nil {
		return err
	}
	if o.runs < 1 || o.timeLimit < 0 || o.shrinkTime < 0 {
		return usageErrorf("--runs must be at least 1, and a time cannot be negative")
	}
	var server *client.Client
	if o.server.address != "" {
		if server, err = o.server.connect(cmd); err != nil {
			return err
		}
	}
	ctx := cmd.Context()
	// The program has a process group of its own, so a closing terminal tells only us.
	if !signal.Ignored(syscall.SIGHUP) {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	test := stress.Test{Problem: p, Program: stress.Program{Command: args[1:], TimeLimit: cmp.Or(o.timeLimit, p.Describe().TimeLimit)}}

	failure, err := hunt(ctx, cmd, test, o)
	if failure == nil {
		return err
	}
	small := shrink(ctx, cmd, test, *failure, o.shrinkTime)
	text := explainFailure(p, small)
	if d := test.Diagnose(ctx, small); d != nil {
		text += d.Text()
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), text)
	if o.out != "" {
		err = errors.Join(err, os.WriteFile(o.out, puzzle.Input(small.Cases...), 0o666))
	}
	if server != nil {
		err = errors.Join(err, uploadFailure(ctx, cmd, server, p, small))
	}
	return exitError{exitFailure, err}
}

// hunt returns the first failure, or says why there is none.
func hunt(ctx context.Context, cmd *cobra.Command, test stress.Test, o stressOptions) (*stress.Failure, error) {
	seed := chooseSeed(cmd, o.seed)
	bar := progress.New(cmd.ErrOrStderr(), "Testing", o.runs)
	test.Progress = func() { bar.Add(1) }
	failure, passes, err := test.Hunt(ctx, seed, o.runs)
	bar.Done()

	switch _, unstarted := errors.AsType[*stress.StartError](err); {
	case unstarted:
		err = exitError{exitUsage, err}
	case errors.Is(err, context.Canceled):
		err = fmt.Errorf("stopped after %s, with no failure so far", puzzle.Count(passes, "input"))
	case failure != nil:
		cmd.PrintErrf("Input %d fails (%s). Shrinking it.\n", passes+1, failure.Outcome)
	case err == nil:
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "No failure found in %s.\n", puzzle.Count(passes, "input"))
	}
	return failure, err
}

func shrink(ctx context.Context, cmd *cobra.Command, test stress.Test, failure stress.Failure, limit time.Duration) stress.Failure {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	bar := progress.New(cmd.ErrOrStderr(), "Shrinking, run", 0)
	test.Progress = func() { bar.Add(1) }
	failure = test.Shrink(ctx, failure)
	bar.Done()
	if ctx.Err() != nil {
		cmd.PrintErrln("note: Shrinking was cut short, so a smaller input may fail too.")
	}
	return failure
}
