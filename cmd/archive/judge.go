package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func judgeCommand() *cobra.Command {
	var (
		options intake.Options
		asJSON  bool
		jobs    int
	)
	cmd := &cobra.Command{
		Use:   "judge PROBLEM [FILE]",
		Short: "Print the contest's expected output for an input",
		Example: `  archive judge floodit boards.in > boards.ans
  archive judge slitherlink loops.in --json`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkJobs(jobs); err != nil {
				return err
			}
			return judgeInput(cmd, args, options, jobs, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object a line for each case, with its moves or faults")
	addJobsFlag(cmd, &jobs)
	addReadFlags(cmd, &options)
	return cmd
}

func judgeInput(cmd *cobra.Command, args []string, options intake.Options, jobs int, asJSON bool) error {
	p, path, source, err := openInput(cmd, args, options)
	if err != nil {
		return err
	}
	defer closeInput(cmd, source)
	if !asJSON && options == (intake.Options{}) {
		in, err := untilStopped(cmd.Context(), func() (streamed, error) { return streamInput(cmd.Context(), p, source, jobs) })
		if err == nil {
			return in.print(cmd)
		} else if !errors.Is(err, puzzle.ErrNotClean) {
			return fmt.Errorf("reading %s: %w", displayName(path), err)
		}
		source = in.again
	}
	in, err := readInput(cmd, p, path, source, options)
	if err != nil {
		return err
	}
	return judgeCases(cmd, in.cases, jobs, func(first int, cases []puzzle.Case) (text []byte) {
		if !asJSON {
			return puzzle.AppendOutputs(nil, p, cases)
		}
		for i, c := range cases {
			text = appendJudgement(text, first+i, c)
		}
		return text
	})
}

func addJobsFlag(cmd *cobra.Command, jobs *int) {
	cmd.Flags().IntVar(jobs, "jobs", runtime.GOMAXPROCS(0), "the `number` of boards to work on at once")
}

func checkJobs(jobs int) error {
	if jobs < 1 {
		return usageErrorf("--jobs must be at least 1")
	}
	return nil
}

// judgeCases prints every case's result, in order. A case takes microseconds, so
// each job takes a run of them at a time.
func judgeCases(cmd *cobra.Command, cases []puzzle.Case, jobs int, judge func(first int, run []puzzle.Case) []byte) error {
	const run = 128
	var starts []int
	for start := 0; start < len(cases); start += run {
		starts = append(starts, start)
	}
	return inorder.Each(jobs, starts,
		func(start int) []byte { return judge(start+1, cases[start:min(start+run, len(cases))]) },
		func(_ int, text []byte) error {
			if cmd.Context().Err() != nil {
				return errors.New("interrupted")
			}
			_, err := cmd.OutOrStdout().Write(text)
			return err
		})
}

func appendJudgement(text []byte, number int, c puzzle.Case) []byte {
	j := c.Judge()
	result := struct {
		Case    int            `json:"case"`
		Verdict puzzle.Verdict `json:"verdict"`
		Summary string         `json:"summary"`
		Output  string         `json:"output"`
		Moves   []int          `json:"moves,omitzero"`
		Faults  []puzzle.Fault `json:"faults,omitzero"`
	}{Case: number, Verdict: j.Verdict, Summary: j.Summary, Output: j.Output}
	if j.Trace != nil {
		result.Moves = api.ListOf(j.Trace, func(colour byte) int { return int(colour) })
	}
	if explainer, ok := c.(puzzle.Explainer); ok {
		result.Faults = append([]puzzle.Fault{}, explainer.Faults()...)
	}
	line, _ := json.Marshal(result) // numbers and strings cannot fail
	return append(append(text, line...), '\n')
}
