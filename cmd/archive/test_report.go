package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/text/progress"
	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// finishReport prints a report, as JSON or as the given text, and writes its failing
// input. It returns the command's error.
func finishReport(cmd *cobra.Command, f programFlags, report tester.Report, text string) (err error) {
	if cause := context.Cause(cmd.Context()); errors.Is(cause, errSaved) {
		return cause // the report is out of date
	}
	if f.json {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	} else {
		_, err = fmt.Fprint(cmd.OutOrStdout(), text)
	}
	printNotes(cmd, report.Notes)
	if f.out != "" && report.Smallest != nil {
		err = errors.Join(err, os.WriteFile(f.out, report.Smallest.RawInput, 0o666))
	}
	if report.Verdict != tester.Accepted && report.Verdict != tester.NoFailure {
		return exitError{exitFailure, err}
	}
	return err
}

func printNotes(cmd *cobra.Command, notes []string) {
	for _, note := range notes {
		cmd.PrintErrln("note:", note)
	}
}

// whileShrinking shows progress for as long as explain runs.
func whileShrinking(cmd *cobra.Command, t tester.Tester, explain func(tester.Tester) (tester.Report, error)) (tester.Report, error) {
	bar := progress.New(cmd.ErrOrStderr(), "Shrinking, run", 0)
	defer bar.Done()
	t.OnShrink = func(runs, smallest int) {
		bar.Label(fmt.Sprintf("Shrinking (Ctrl-C takes the smallest so far, %s), run", wording.Size(int64(smallest))))
		bar.Set(runs, 0)
	}
	return explain(t)
}

// checkOut refuses a file for --out that is one of a person's own files.
func checkOut(out string, own ...string) error {
	for _, path := range own {
		if sameFile(out, path) {
			return usageErrorf("--out would overwrite %s: name a new file, such as failing.in", path)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
}
