package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A solver is a file of games or a command, with its game for each board.
type solver struct {
	name   string
	games  [][]byte
	cpuMS  int64  // 0 for a file
	failed bool   // the command did
	output []byte // the command's
}

// readSolvers reads each file of games, and then runs the command, if there is one.
func readSolvers(cmd *cobra.Command, in inputFile, boards []puzzle.Player, paths, command []string) ([]solver, error) {
	colours := make([]int, len(boards))
	for i, b := range boards {
		colours[i] = answer.ReplayPlayable(b, nil).Colours
	}
	var solvers []solver
	for _, path := range paths {
		data, err := readFile(cmd, path)
		if err != nil {
			return nil, err
		}
		s := solver{name: displayName(path)}
		if s.games, err = answer.ReadGames(data, colours); err != nil {
			return nil, usageErrorf("%s: %w", s.name, err)
		}
		solvers = append(solvers, s)
	}
	if len(command) == 0 {
		return solvers, nil
	}

	input, ok := in.document.Text()
	if !ok {
		input = puzzle.Input(in.cases...)
	}
	s, err := runSolver(cmd, command, input)
	if err != nil {
		return nil, err
	}
	if s.games, err = answer.ReadGames(s.output, colours); err != nil {
		s.saveOutput(cmd)
		return nil, usageErrorf("the output of %s: %w", s.name, err)
	}
	return append(solvers, s), nil
}

// runSolver runs a person's own solver, with no limit but on its output. One that
// fails is scored on what it printed.
func runSolver(cmd *cobra.Command, command []string, input []byte) (s solver, err error) {
	if err := program.CheckCommand(command); err != nil {
		return s, usageErrorf("cannot start the solver: %w", err)
	}
	s.name = strings.Join(command, " ")
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	stdout := cappedBuffer{stop: stop}
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Stdin, process.Stdout, process.Stderr = bytes.NewReader(input), &stdout, cmd.ErrOrStderr()
	process.WaitDelay = time.Second // for a child that keeps the output open

	began := time.Now()
	if err := process.Start(); err != nil {
		return s, usageErrorf("cannot start the solver: %w", err)
	}
	err = process.Wait()
	switch {
	case cmd.Context().Err() != nil:
		return s, errors.New("stopped")
	case ctx.Err() != nil:
		return s, usageErrorf("%s: %w", s.name, errTooMuchOutput)
	case !process.ProcessState.Success():
		s.failed = true
		cmd.PrintErrf("note: %s failed (%v), and is scored on what it printed\n", s.name, err)
	}
	cmd.PrintErrf("note: %s ran for %s\n", s.name, time.Since(began).Round(time.Millisecond))
	s.cpuMS = max(1, (process.ProcessState.UserTime() + process.ProcessState.SystemTime()).Milliseconds())
	s.output = stdout.data
	return s, nil
}

// saveOutput writes a command's output to a file, for when its score is lost. The
// solver may have run for hours.
func (s solver) saveOutput(cmd *cobra.Command) {
	if len(s.output) == 0 {
		return
	}
	file, err := os.CreateTemp("", "games-*.txt")
	if err == nil {
		_, err = file.Write(s.output)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		cmd.PrintErrf("note: the output of %s could not be saved: %v\n", s.name, err)
		return
	}
	cmd.PrintErrf("note: the output of %s is saved in %s, to score without running it again\n", s.name, file.Name())
}

var errTooMuchOutput = errors.New("its output is past the limit of 64 MiB")

// A cappedBuffer stops its writer when it has passed the size of any file of games.
type cappedBuffer struct {
	data []byte
	stop func()
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if len(b.data)+len(p) > puzzle.MaxBytes {
		b.stop()
		return 0, errTooMuchOutput
	}
	b.data = append(b.data, p...)
	return len(p), nil
}
