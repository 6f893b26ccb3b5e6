package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/internal/search/solve"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

type scoreFlags struct {
	solveFlags
	names     []string
	submitter string
	backend   backendFlags
}

func scoreCommand() *cobra.Command {
	var flags scoreFlags
	cmd := &cobra.Command{
		Use:   "score PROBLEM BOARDS [GAMES...] [-- COMMAND...]",
		Short: "Measure a solver's games against the best ones",
		Long: `Measure a solver's games against the best ones.

A file of GAMES has a line of moves for each board. A COMMAND is given the boards
on standard input, prints such lines, and is timed. Several solvers are compared
with one another. An unfinished game makes the exit status 1.

Where the best game is not proved within --timeout, its lower bound stands in.
With --db or --server each score is kept as a run, and ranked on the page of the
submission that holds the boards.`,
		Example: `  archive score floodit boards.in mine.txt
  archive score floodit boards.in old.txt new.txt
  archive score floodit boards.in --start centre --name "beam 50" --db archive.db -- ./solver 50`,
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			own, command := splitAtDash(cmd, args)
			if err := flags.check(own, command); err != nil {
				return err
			}
			return scoreSolvers(cmd, flags, own, command)
		},
	}
	addSolveFlags(cmd, &flags.solveFlags, 10*time.Second)
	addServerFlags(cmd, &flags.backend.server)
	f := cmd.Flags()
	f.StringVar(&flags.backend.db, "db", "", "keep the runs in the archive in this `file`")
	f.StringArrayVar(&flags.names, "name", nil, "a solver's `name`; give one for each (default: its file or command)")
	f.StringVar(&flags.submitter, "submitter", "", "your `name`, to keep with the runs")
	f.BoolVar(&flags.JSON, "json", false, "print one JSON object a line for each solver")
	return cmd
}

func (f *scoreFlags) check(own, command []string) error {
	solvers := len(own) - 2 + min(len(command), 1)
	switch stdin := slices.Index(own, "-"); {
	case len(own) < 2 || solvers == 0:
		return usageErrorf("name the problem, the file of boards, and then a file of games or -- and a command")
	case stdin >= 0 && slices.Contains(own[stdin+1:], "-"):
		return usageErrorf("standard input can be only one of the files")
	case len(f.names) > 0 && len(f.names) != solvers:
		return usageErrorf("give --name once for each solver, in order: got %s for %s", puzzle.Count(len(f.names), "name"), puzzle.Count(solvers, "solver"))
	}
	return f.solveFlags.check()
}

func scoreSolvers(cmd *cobra.Command, flags scoreFlags, own, command []string) error {
	in, err := readInputFile(cmd, own[:2], flags.read)
	if err != nil {
		return err
	}
	if _, ok := in.cases[0].(interface {
		puzzle.Player
		puzzle.Searcher
	}); !ok {
		return usageErrorf("%s has no games to score", in.problem.Describe().Title)
	}
	start, err := flags.moveStart(in.cases)
	if err != nil {
		return err
	}
	players := make([]puzzle.Player, len(in.cases))
	for i, c := range in.cases {
		players[i] = c.(puzzle.Player)
	}
	// The solver runs before the search, so that it is timed on an idle machine.
	solvers, err := readSolvers(cmd, in, players, own[2:], command)
	if err != nil {
		return err
	}

	best := make([]*puzzle.BestGame, len(players))
	err = solve.Each(cmd.Context(), in.cases, flags.Options, cmd.ErrOrStderr(), func(i int, f puzzle.Finding) error {
		best[i] = f.BestGame
		return nil
	})
	if err != nil {
		return err
	}
	scores, failed := make([]score.Score, len(solvers)), false
	for i, s := range solvers {
		if len(flags.names) > 0 {
			s.name = flags.names[i]
		}
		scores[i] = score.Of(s.name, players, s.games, best)
		scores[i].Start, scores[i].CPUMS = start, s.cpuMS
		failed = failed || s.failed || scores[i].Unfinished > 0
	}
	if err := printScores(cmd, scores, flags.JSON); err != nil {
		return err
	}
	if cmd.Context().Err() != nil {
		err = errors.New("interrupted: the scores use the bounds proved so far, and are not kept")
	} else if flags.backend.db != "" || flags.backend.server.address != "" {
		err = flags.backend.use(cmd, openArchive, func(b backend) error { return keepScores(cmd, b, flags, own[1], in, scores) })
	}
	if err != nil {
		solvers[len(solvers)-1].saveOutput(cmd)
		return err
	}
	if failed {
		return exitError{status: exitFailure}
	}
	return nil
}

// printScores prints each score, and then compares every pair. In JSON, each
// score has its comparisons with all the others.
func printScores(cmd *cobra.Command, scores []score.Score, asJSON bool) error {
	var texts, comparisons []string
	for i, s := range scores {
		for j, other := range scores {
			if j == i {
				continue
			}
			c := score.Compare(s, other)
			if s.Against = append(s.Against, c); j > i {
				comparisons = append(comparisons, c.Text(s.Name))
			}
		}
		if !asJSON {
			texts = append(texts, s.Text())
		} else if err := json.NewEncoder(cmd.OutOrStdout()).Encode(s); err != nil {
			return err
		}
	}
	if asJSON {
		return nil
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), strings.Join(append(texts, comparisons...), "\n"))
	return err
}
