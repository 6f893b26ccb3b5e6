package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/boarddb"
)

// keepScores keeps each score as a run, if the flags name an archive.
func keepScores(cmd *cobra.Command, flags scoreFlags, path string, in inputFile, start boarddb.Start, scores []score.Score) (err error) {
	var keep func(score.Upload) (id int64, where string, err error)
	switch {
	case flags.server.address != "":
		c, err := flags.server.connect(cmd)
		if err != nil {
			return err
		}
		keep = func(u score.Upload) (int64, string, error) {
			run, url, err := c.KeepRun(cmd.Context(), u)
			return run.ID, url, err
		}
	case flags.db != "":
		var a *archive.Archive
		if a, err = openArchive(cmd, flags.db); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, a.Close()) }()
		keep = func(u score.Upload) (int64, string, error) {
			run, err := a.Runs.Keep(cmd.Context(), account.Keeper, u)
			return run.ID, fmt.Sprint("submission #", run.SubmissionID), err
		}
	default:
		return nil
	}

	for _, s := range scores {
		u := score.Upload{
			Name: typed.Name(s.Name), Submitter: flags.submitter, Start: string(start), CPUMS: s.CPUMS,
			Problem: in.problem.Describe().Slug, Input: in.data, InputName: filepath.Base(displayName(path)), Format: flags.read.From,
		}
		for _, b := range s.Boards {
			u.Boards = append(u.Boards, b.Entry)
		}
		id, where, err := keep(u)
		if err != nil {
			return fmt.Errorf("keeping %s: %w", s.Name, err)
		}
		cmd.PrintErrf("kept %s as run %d of %s\n", s.Name, id, where)
	}
	return nil
}
