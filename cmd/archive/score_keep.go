package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/internal/text/typed"
)

// keepScores keeps each score as a run.
func keepScores(cmd *cobra.Command, b backend, flags scoreFlags, path string, in inputFile, scores []score.Score) error {
	for _, s := range scores {
		u := score.Upload{
			Name: typed.Name(s.Name), Submitter: flags.submitter, Start: string(s.Start), CPUMS: s.CPUMS,
			Problem: in.problem.Describe().Slug, Input: in.data, InputName: filepath.Base(displayName(path)), Format: flags.read.From,
		}
		for _, board := range s.Boards {
			u.Boards = append(u.Boards, board.Entry)
		}
		run, err := b.KeepRun(cmd.Context(), u)
		if err != nil {
			return fmt.Errorf("keeping %s: %w", s.Name, err)
		}
		cmd.PrintErrf("kept %s as run %d of %s\n", s.Name, run.ID, cmp.Or(b.URL(run.Path()), fmt.Sprint("submission #", run.SubmissionID)))
	}
	return nil
}
