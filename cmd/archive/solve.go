package main

import (
	"runtime"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/search/solve"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
)

// solveFlags say how boards are read and searched.
type solveFlags struct {
	solve.Options
	read   intake.Options
	memory string
	start  string
}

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
  archive solve floodit boards.in --start centre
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
			if _, err := flags.moveStart(cases); err != nil {
				return err
			}
			return solve.Run(cmd.Context(), cases, flags.Options, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	f := cmd.Flags()
	f.StringVar(&flags.Search.Strategy, "strategy", "", "how to search, by `name`; Flood-It has greedy, beam and optimal (the default)")
	f.IntVar(&flags.Search.Width, "width", 0, "the `number` of positions that a beam keeps (default: chosen for the board)")
	f.BoolVar(&flags.JSON, "json", false, "print one JSON object a line for each board")
	addSolveFlags(cmd, &flags, 0)
	return cmd
}

// addSolveFlags adds the flags that solve and score share.
func addSolveFlags(cmd *cobra.Command, flags *solveFlags, timeout time.Duration) {
	f := cmd.Flags()
	f.DurationVar(&flags.Timeout, "timeout", timeout, "the time limit for each board's search, such as 500ms or 2m; 0 for none")
	f.StringVar(&flags.memory, "memory", "1GiB", "the memory limit for each job, as a `size`")
	f.StringVar(&flags.start, "start", string(boarddb.Corner), "the `tile` that the flood starts from: corner, centre, or ROW,COL counted from 1")
	f.IntVar(&flags.Jobs, "jobs", runtime.GOMAXPROCS(0), "the `number` of cores to search on; a lone Flood-It board uses them all")
	addReadFlags(cmd, &flags.read)
}

// moveStart replaces each case by one that starts where --start says.
func (f *solveFlags) moveStart(cases []puzzle.Case) (boarddb.Start, error) {
	start, err := boarddb.ParseStart(f.start)
	if err != nil {
		return "", usageErrorf("--start: %w", err)
	}
	for i, c := range cases {
		if cases[i], err = start.Apply(c); err != nil {
			return "", usageErrorf("--start: case %d: %w", i+1, err)
		}
	}
	return start, nil
}

// check refuses values that mean nothing, and reads the memory limit.
func (f *solveFlags) check() (err error) {
	if f.Search.Memory, err = parseMemory("--memory", f.memory); err != nil {
		return err
	}
	if f.Timeout < 0 {
		return usageErrorf("--timeout cannot be negative")
	}
	return checkJobs(f.Jobs)
}

func parseMemory(flag, size string) (int64, error) {
	memory, err := humanize.ParseBytes(size)
	if err != nil || memory < 1e6 {
		return 0, usageErrorf("%s takes a size of at least 1MB, such as 500MB or 2GiB, not %q", flag, size)
	}
	return int64(min(memory, 1<<62)), nil
}
