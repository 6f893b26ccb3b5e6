package main

import (
	"cmp"
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/text/progress"
)

// suggestFlags ask for an edit that mends the program.
type suggestFlags struct {
	wanted bool
	time   time.Duration
}

func addSuggestFlags(cmd *cobra.Command, f *suggestFlags) {
	cmd.Flags().BoolVar(&f.wanted, "suggest", false, "after a failure, look for a small edit that mends the program (Python, Java, C, C++)")
	cmd.Flags().DurationVar(&f.time, "suggest-time", 25*time.Second, "the most time to try edits for, with --suggest")
}

// finishWithEdit is [finishReport] that first looks for an edit, if one is wanted. The
// text is shown before that, so that there is something to read meanwhile.
func finishWithEdit(ctx context.Context, cmd *cobra.Command, t tester.Tester, f programFlags, report tester.Report, text string) error {
	if !f.suggest.wanted || report.Smallest == nil || ctx.Err() != nil {
		return finishReport(cmd, f, report, text)
	}
	if !f.json {
		if _, err := cmd.OutOrStdout().Write([]byte(text)); err != nil {
			return err
		}
	}
	bar := progress.New(cmd.ErrOrStderr(), "Trying edits", 0)
	t.OnEdit = bar.Set
	report, err := t.Suggest(ctx, report, f.suggest.time)
	bar.Done()
	// The report stands even if the search broke down.
	return cmp.Or(err, finishReport(cmd, f, report, report.Suggestion.Text()))
}
