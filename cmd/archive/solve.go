package main

import (
	"context"
	"errors"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/inorder"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/progress"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// solveFlags are the flags of the solve command.
type solveFlags struct {
	read    intake.Options
	search  puzzle.SearchOptions
	memory  string
	timeout time.Duration
	jobs    int
	json    bool
}

func solverCommands() []*cobra.Command { return []*cobra.Command{solveCommand()} }

func solveCommand() *cobra.Command {
	var flags solveFlags
	cmd := &cobra.Command{
		Use:   "solve PROBLEM [FILE]",
		Short: "Search for each board's shortest game, or for its solutions",
		Long: `Search for each board's shortest game, or for its solutions.

Flood-It prints a line of moves for each board. Slitherlink prints the solved
boards as one contest input; a board with no solution found is printed as given.

At the time or memory limit, or on Ctrl-C, each board gets the best answer found
so far. Only an answer with a proof is called optimal.`,
		Example: `  archive solve floodit boards.in
  archive solve floodit boards.in --strategy beam --width 500
  archive solve slitherlink clues.in --timeout 10s --json`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.check(); err != nil {
				return err
			}
			p, cases, err := readCases(cmd, args, flags.read)
			if err != nil {
				return err
			}
			if _, ok := cases[0].(puzzle.Searcher); !ok {
				return usageErrorf("%s has nothing to search for", p.Describe().Title)
			}
			return solve(cmd, cases, flags)
		},
	}
	f := cmd.Flags()
	f.StringVar(&flags.search.Strategy, "strategy", "", "how to search, by `name`; Flood-It has greedy, beam and optimal (the default)")
	f.IntVar(&flags.search.Width, "width", 0, "the `number` of positions that a beam keeps (default: chosen for the board)")
	f.DurationVar(&flags.timeout, "timeout", 0, "the time limit for each board, such as 500ms or 2m (default: none)")
	f.StringVar(&flags.memory, "memory", "1GiB", "the memory limit for each job, as a `size`")
	f.BoolVar(&flags.json, "json", false, "print one JSON object a line for each board")
	addJobsFlag(cmd, &flags.jobs)
	addReadFlags(cmd, &flags.read)
	return cmd
}

// check refuses values that mean nothing, and reads the memory limit.
func (f *solveFlags) check() (err error) {
	f.search.Memory, err = parseMemory("--memory", f.memory)
	switch {
	case err != nil:
		return err
	case f.timeout < 0:
		return usageErrorf("--timeout cannot be negative")
	}
	return checkJobs(f.jobs)
}

func parseMemory(flag, size string) (int64, error) {
	memory, err := humanize.ParseBytes(size)
	if err != nil || memory < 1e6 {
		return 0, usageErrorf("%s takes a size of at least 1MB, such as 500MB or 2GiB, not %q", flag, size)
	}
	return int64(min(memory, 1<<62)), nil
}

// solve searches every case, and prints the findings in order.
func solve(cmd *cobra.Command, cases []puzzle.Case, flags solveFlags) error {
	type result struct {
		puzzle.Finding
		err error
	}
	start := time.Now()
	report := findingReport{
		out: cmd.OutOrStdout(), notes: cmd.ErrOrStderr(), cases: cases, json: flags.json,
		proving: flags.search.Strategy == "" || flags.search.Strategy == "optimal",
	}
	bar := progress.New(cmd.ErrOrStderr(), "solving", len(cases))
	err := inorder.Each(flags.jobs, cases,
		func(c puzzle.Case) result {
			defer bar.Add(1)
			ctx := cmd.Context()
			if flags.timeout > 0 {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, flags.timeout)
				defer cancel()
			}
			finding, err := c.(puzzle.Searcher).Search(ctx, flags.search)
			return result{finding, err}
		},
		func(i int, r result) (err error) {
			if r.err != nil {
				return exitError{exitUsage, r.err}
			}
			bar.Above(func() { err = report.add(i, r.Finding) })
			return err
		})
	bar.Done()
	if err != nil {
		return err
	}
	cmd.PrintErrf("%s, in %s\n", report.summary(), time.Since(start).Round(time.Millisecond))
	if cmd.Context().Err() != nil {
		return errors.New("interrupted: each board has the best answer found so far")
	}
	return nil
}
