package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/text/progress"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

func rejudgeCommand() *cobra.Command {
	var (
		db                   string
		dryRun, onlyAttempts bool
	)
	cmd := &cobra.Command{
		Use:   "rejudge",
		Short: "Judge stored inputs again, with today's solvers",
		Long: `Judge stored inputs again, with today's solvers, even while they are served.

Each submission that the filters pick gets a new judgement, and keeps its earlier
ones. A line is printed for each that comes out differently.

Attempts are picked too, if no filter is given but --problem, --verdict,
--submitter and the dates. They are only queued here: a server with
--run-programs judges them, and their old verdicts stand until then.`,
		Example: "  archive rejudge --dry-run\n  archive rejudge --problem slitherlink --verdict malformed\n  archive rejudge --attempts --verdict judge-error",
		Args:    cobra.NoArgs,
	}
	addDBFlag(cmd, &db)
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what would change, and store nothing")
	cmd.Flags().BoolVar(&onlyAttempts, "attempts", false, "rejudge attempts only, and no submissions")
	filters := addFilterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withArchive(cmd, openExisting, db, func(a *archive.Archive) error { return rejudge(cmd, a, filters(), dryRun, onlyAttempts) })
	}
	return cmd
}

func rejudge(cmd *cobra.Command, a *archive.Archive, filters url.Values, dryRun, onlyAttempts bool) error {
	filter, err := a.History.ParseFilter(filters, time.UTC)
	attempts, notAttempts := attemptFilter(cmd.Context(), a, filters)
	switch {
	case errs.KindOf(notAttempts) == errs.NotFound:
		return usageErrorf("%w; `archive problem list` names the problems", notAttempts)
	case onlyAttempts && notAttempts != nil:
		return notAttempts
	case onlyAttempts || err != nil && notAttempts == nil: // a packaged problem, say, has only attempts
		return rejudgeAttempts(cmd, a, attempts, dryRun, true)
	case err != nil:
		return err
	}
	if notAttempts == nil {
		err = rejudgeAttempts(cmd, a, attempts, dryRun, false)
	}
	return cmp.Or(err, rejudgeSubmissions(cmd, a, filter, dryRun))
}

func rejudgeSubmissions(cmd *cobra.Command, a *archive.Archive, filter submissiondb.Filter, dryRun bool) (err error) {
	var judged, changed, passedOver int
	bar := progress.New(cmd.ErrOrStderr(), "rejudging", 0)
	err = a.Submissions.Rejudge(cmd.Context(), filter, dryRun, func(r submission.Rejudged) {
		bar.Set(r.Number, r.Total)
		if r.Err != nil {
			passedOver++
			bar.Above(func() { cmd.PrintErrf("#%d %s: %v\n", r.Submission.ID, r.Submission.Name, r.Err) })
			return
		}
		if judged++; r.Changed() {
			changed++
			bar.Above(func() {
				fmt.Fprintf(cmd.OutOrStdout(), "#%d %s: %s\n", r.Submission.ID, r.Submission.Name, changeOf(r))
			})
		}
	})
	bar.Done()
	if dryRun {
		cmd.PrintErrf("%d of %s would change; nothing was stored\n", changed, puzzle.Count(judged, "submission"))
	} else {
		cmd.PrintErrf("rejudged %s; %d changed\n", puzzle.Count(judged, "submission"), changed)
	}
	switch {
	case err != nil && cmd.Context().Err() != nil:
		return errors.New("stopped before the end")
	case err == nil && passedOver > 0:
		return fmt.Errorf("%s could not be judged", puzzle.Count(passedOver, "submission"))
	}
	return err
}

func changeOf(r submission.Rejudged) string {
	var changes []string
	if was := r.Submission.Result.Verdict; was != r.Verdict {
		changes = append(changes, fmt.Sprintf("was %s, now %s", was, r.Verdict))
	}
	if was := r.Submission.Answer; was != r.Answer {
		changes = append(changes, fmt.Sprintf("its output was %s, now %s", cmp.Or(was, "unchecked"), cmp.Or(r.Answer, "unchecked")))
	}
	if r.ChangedCases > 0 {
		changes = append(changes, puzzle.Count(r.ChangedCases, "case")+" changed")
	}
	return strings.Join(changes, "; ")
}
