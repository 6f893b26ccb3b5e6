package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// errSaved is why the context of a run ends when its program has been saved again.
var errSaved = errors.New("the program has changed")

// watchTests tests a program each time that it is saved, until the command is stopped.
func watchTests(cmd *cobra.Command, s subject, o testOptions) error {
	ctx, stop := untilHangUp(cmd.Context())
	defer stop()
	var last tester.Report // the latest that has a failing input
	for first := true; ctx.Err() == nil; first = false {
		files := watchedFiles(s, o.problem)
		if len(files) == 0 {
			return usageErrorf("--watch needs a source file, or a command that names a file")
		}
		run, cancel := context.WithCancelCause(ctx)
		before := statAll(files)
		go func() {
			if awaitSave(run, files, before) {
				cancel(errSaved)
			}
		}()

		cmd.SetContext(run)
		err := withTester(cmd, s, o.programFlags, func(ctx context.Context, t tester.Tester) error { return testAgain(ctx, cmd, t, o, &last) })
		switch {
		case run.Err() != nil:
		case first && exitStatus(err) == exitUsage:
			cancel(nil)
			return err
		default:
			if err != nil && err.Error() != "" {
				cmd.PrintErrln("archive:", err)
			}
			cmd.PrintErrln("\nWaiting for the next save. Ctrl-C stops.")
		}
		<-run.Done()
		if cancel(nil); ctx.Err() == nil {
			cmd.PrintErrf("\n---- Saved at %s ----\n", time.Now().Format(time.TimeOnly))
		}
	}
	return nil
}

// testAgain tries the last failing input before the tests, since that is what the person waits to hear of.
func testAgain(ctx context.Context, cmd *cobra.Command, t tester.Tester, o testOptions, last *tester.Report) error {
	t, err := o.withOwnTests(cmd, t)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if o.json {
		out = cmd.ErrOrStderr()
	}
	trial, err := t.TryAgain(ctx, *last)
	switch {
	case err != nil:
		return err
	case trial == nil:
	case trial.Verdict == tester.Accepted:
		*last = tester.Report{}
		fmt.Fprint(out, "The last failing input passes now.\n\n")
	default:
		fmt.Fprintf(out, "The last failing input still fails. %s\n\n", wording.Printable(trial.Message))
	}
	return testProgram(ctx, cmd, t, o, func(report tester.Report) {
		if report.Smallest != nil {
			*last = report
		}
	})
}

// watchedFiles returns the program's files, and those of the problem that flags name.
func watchedFiles(s subject, f problemFlags) (files []string) {
	if s.source != "" {
		folder := s.source
		if !isDir(folder) {
			folder = filepath.Dir(folder)
		}
		source, _ := program.ReadSource(s.source) // the run says what is wrong
		files = []string{s.source}
		for _, file := range source.Files {
			files = append(files, filepath.Join(folder, file.Name))
		}
	}
	// Of a command's arguments, one that is a file is its program or its script.
	if i := slices.IndexFunc(s.command, func(word string) bool { return exists(word) && !isDir(word) }); i >= 0 {
		files = append(files, s.command[i])
	}
	for _, name := range []string{f.standIns.Reference, f.standIns.Generator, f.standIns.Checker, f.standIns.Validator, f.standIns.Rules} {
		if name != "" && len(files) > 0 {
			files = append(files, name)
		}
	}
	return files
}

// statAll has nil for a file that is not there.
func statAll(files []string) []os.FileInfo {
	infos := make([]os.FileInfo, len(files))
	for i, name := range files {
		infos[i], _ = os.Stat(name)
	}
	return infos
}

// awaitSave reports whether one of the files was saved before ctx ended.
//
// It looks at them by name, so it follows an editor that saves by renaming, and works on
// shared folders that send no events. A save is over once the files have stood still for a
// moment, or for longer if one is missing or empty, as it is in the middle of a save.
func awaitSave(ctx context.Context, files []string, before []os.FileInfo) bool {
	const interval, patience = 40 * time.Millisecond, 25 // intervals
	same := func(a, b os.FileInfo) bool {
		return a == nil && b == nil || a != nil && b != nil && os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size()
	}
	unfinished := func(info os.FileInfo) bool { return info == nil || !info.IsDir() && info.Size() == 0 }
	tick := time.NewTicker(interval)
	defer tick.Stop()
	for previous, still := before, 0; ; {
		select {
		case <-ctx.Done():
			return false
		case <-tick.C:
		}
		now := statAll(files)
		if still++; !slices.EqualFunc(now, previous, same) {
			previous, still = now, 0
		} else if !slices.EqualFunc(now, before, same) && (still >= patience || !slices.ContainsFunc(now, unfinished)) {
			return true
		}
	}
}
