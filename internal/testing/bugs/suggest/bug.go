package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/edit"
	"github.com/contestarchive/contest-archive/internal/testing/bugs"
)

// A result is what came of one bug.
type result struct {
	Skipped bool // no other author's program passes the samples, or the mended one does not
	Shown   bool // a failing input was found
	tester.Suggestion
	Took time.Duration // with the hunt and the explanation

	Held     bool // the edit passed the longer hunt
	Inputs   int  // of that hunt
	AsAuthor bool
}

func (r result) String() string {
	took := r.Took.Round(100 * time.Millisecond)
	switch {
	case r.Search == nil:
		return "no failure was found"
	case len(r.Edits) == 0:
		return fmt.Sprint(took, " ", r.Finding())
	}
	return fmt.Sprintf("%v, edit %d, checked on %d inputs; holds on %d more: %t; the author's: %t\n%s",
		took, r.Search.Tried, r.Search.Inputs, r.Inputs, r.Held, r.AsAuthor, strings.TrimSpace(edit.Diff(r.Edits)))
}

// resultOf returns a bug's result, which it works out unless that was done before.
func resultOf(ctx context.Context, set bugs.Set, bug bugs.Bug) (result, error) {
	folder := filepath.Join(*out, bug.String())
	return bugs.Cached(ctx, filepath.Join(folder, "result.json"), func() (result, error) {
		files, err := set.Write(ctx, bug, folder)
		if err != nil {
			return result{}, err
		}
		return measure(ctx, files)
	})
}

func measure(ctx context.Context, f bugs.Files) (r result, err error) {
	i := slices.IndexFunc(f.References, func(source string) bool { return f.Passes(ctx, source) })
	if i < 0 || !f.Passes(ctx, f.Mended) {
		return result{Skipped: true}, nil
	}
	start := time.Now()
	report := f.Run(ctx, "stress", f.Faulty, "--against", f.References[i], "--for", huntTime.String(), "--shrink-time", "5s", "--seed", "1",
		"--suggest", "--suggest-time", editTime.String())
	r = result{Shown: report.Smallest != nil, Suggestion: report.Suggestion, Took: time.Since(start)}
	if len(r.Edits) == 0 {
		return r, nil
	}

	faulty, faultyErr := os.ReadFile(f.Faulty)
	mended, mendedErr := os.ReadFile(f.Mended)
	text := edit.Parse(ctx, map[string]string{"Python": "Python 3", "Java": "Java"}[*language], faulty).Apply(edit.Edit{Changes: r.Edits})
	edited := filepath.Join(filepath.Dir(f.Samples), filepath.Base(f.Faulty))
	if err := cmp.Or(faultyErr, mendedErr, os.WriteFile(edited, []byte(text), 0o666)); err != nil {
		return r, err
	}
	withoutSpaces := func(text string) string { return strings.Join(strings.Fields(text), "") }
	if r.AsAuthor = withoutSpaces(text) == withoutSpaces(string(mended)); r.AsAuthor {
		r.Held = true // a hunt would compare a program with itself
		return r, nil
	}
	report = f.Run(ctx, "stress", edited, "--against", f.Mended, "--for", longTime.String(), "--runs", fmt.Sprint(*longRuns), "--shrink-time", "0", "--seed", "2")
	if report.Tried != nil {
		r.Held, r.Inputs = report.Verdict == tester.NoFailure && report.Tried.Inputs > 0, report.Tried.Inputs
	}
	return r, nil
}
