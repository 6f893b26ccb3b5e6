package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/text/progress"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// submitBatch stores each file. One that is refused spoils no other; a failure
// of the archive itself ends the batch.
func submitBatch(ctx context.Context, b backend, common submission.Upload, files iter.Seq[unpack.File], r *receipts) error {
	common, err := common.Survey(problems, files)
	if errors.Is(err, submission.ErrPackage) {
		return usageErrorf("%w: add it with archive problem add, or give --publish-package to let everyone read its tests", err)
	} else if _, ok := errors.AsType[*submission.LevelError](err); ok {
		return usageErrorf("%w: choose with --submitter-level", err)
	} else if err != nil {
		return err
	}
	bar := progress.New(r.cmd.ErrOrStderr(), "submitting", 0)
	defer bar.Done()
	var failure error
	submitters := map[string]bool{}
	for file := range files {
		bar.Set(file.Number-1, file.Total)
		u, err := common.For(problems, file)
		if err != nil {
			bar.Above(func() { r.skipped(file.Name, err, file.TooLarge) })
			continue
		}
		stored, err := b.Submit(ctx, u)
		if err != nil && exitStatus(err) != exitUsage {
			failure = fmt.Errorf("stopped at %s: %w", intake.Spell(file.Name), err)
			break
		}
		bar.Above(func() {
			if err != nil {
				r.skipped(file.Name, err, true)
				return
			}
			for _, note := range u.Notes() {
				if !slices.Contains(stored.Notes, note) { // a server never saw the batch
					stored.Notes = append(stored.Notes, note)
				}
			}
			if stored.Submitter != "" {
				submitters[stored.Submitter] = true
			}
			r.stored(stored)
		})
	}
	bar.Done()
	r.cmd.PrintErrf("stored %s, skipped %d\n", puzzle.Count(r.count, "file"), r.skips)
	if common.SubmitterFromFolder && len(submitters) > 0 {
		r.cmd.PrintErrf("submitters, from the folders at level %d: %s\n", common.SubmitterLevel, strings.Join(slices.Sorted(maps.Keys(submitters)), ", "))
	}
	switch {
	case failure != nil:
		return failure
	case r.count == 0:
		return usageErrorf("found no input to store")
	}
	return r.status()
}

// receipts tell what became of each file, and decide the exit status.
type receipts struct {
	cmd     *cobra.Command
	json    bool
	backend backend

	count, skips int
	exit         int
}

func (r *receipts) stored(s api.Submission) {
	r.count++
	switch {
	case s.Verdict == puzzle.Malformed:
		r.exit = exitUsage
	case s.Answer == submissiondb.WrongAnswer:
		r.exit = max(r.exit, exitFailure)
	}
	if r.json {
		_ = json.NewEncoder(r.cmd.OutOrStdout()).Encode(s) // it is stored, whether or not this is read
		return
	}
	line := fmt.Sprintf("#%d %s %s: %s (%s)", s.ID, s.Problem, s.Name, strings.TrimSpace(string(s.Verdict)+" "+string(s.Answer)), s.Summary)
	fmt.Fprintln(r.cmd.OutOrStdout(), strings.TrimSpace(line+" "+r.backend.URL(s.Path())))
	for _, note := range s.Notes {
		r.cmd.PrintErrf("note: %s: %s\n", s.Name, note)
	}
}

// skipped reports a file that was not stored. Only an input that was refused is
// a failure: a folder may well hold other things.
func (r *receipts) skipped(name string, reason error, refused bool) {
	if r.skips++; refused {
		r.exit = exitUsage
	}
	r.cmd.PrintErrf("skipped %s: %s\n", intake.Spell(name), reason)
}

func (r *receipts) status() error {
	if r.exit == 0 {
		return nil
	}
	return exitError{status: r.exit}
}
