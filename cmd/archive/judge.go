package main

import (
	"encoding/json"
	"errors"
	"runtime"

	"github.com/spf13/cobra"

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
			_, cases, err := readCases(cmd, args, options)
			if err != nil {
				return err
			}
			format := appendOutput
			if asJSON {
				format = appendJudgement
			}
			return judgeCases(cmd, cases, jobs, format)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object a line for each case, with its moves or faults")
	addJobsFlag(cmd, &jobs)
	addReadFlags(cmd, &options)
	return cmd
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

// A caseFormat judges a case, numbered from 1, and appends the result to text.
type caseFormat func(text []byte, number int, c puzzle.Case) []byte

// judgeCases prints every case's result, in order. A case takes microseconds, so
// each job takes a run of them at a time.
func judgeCases(cmd *cobra.Command, cases []puzzle.Case, jobs int, format caseFormat) error {
	const run = 128
	var starts []int
	for start := 0; start < len(cases); start += run {
		starts = append(starts, start)
	}
	return inorder.Each(jobs, starts,
		func(start int) (text []byte) {
			for i := start; i < min(start+run, len(cases)); i++ {
				text = format(text, i+1, cases[i])
			}
			return text
		},
		func(_ int, text []byte) error {
			if cmd.Context().Err() != nil {
				return errors.New("interrupted")
			}
			_, err := cmd.OutOrStdout().Write(text)
			return err
		})
}

func appendOutput(text []byte, _ int, c puzzle.Case) []byte {
	return append(text, c.Judge().Output...)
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
		result.Moves = make([]int, len(j.Trace))
		for i, colour := range j.Trace {
			result.Moves[i] = int(colour)
		}
	}
	if explainer, ok := c.(puzzle.Explainer); ok {
		result.Faults = append([]puzzle.Fault{}, explainer.Faults()...)
	}
	line, _ := json.Marshal(result) // numbers and strings cannot fail
	return append(append(text, line...), '\n')
}
