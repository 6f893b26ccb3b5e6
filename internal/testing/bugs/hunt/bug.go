package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/testing/bugs"
)

// A result is what came of one bug.
type result struct {
	Bug            string
	Counts         bool // it passes its samples, and so does another author's program
	Faulty, Mended outcome
}

// An outcome is what came of one hunt. It is zero if there was none.
type outcome struct {
	Reference string // the first that passes the samples
	Failure   *tester.Failure
	Tried     tester.Tried
	Took      time.Duration // with the shrinking
	// Fixed is true if the mended program passes the failing input, which then shows the real bug.
	Fixed bool
}

func (r result) String() string {
	return fmt.Sprintf("%s: faulty %v; mended %v", r.Bug, r.Faulty, r.Mended)
}

func (o outcome) String() string {
	if o.Failure == nil {
		return fmt.Sprintf("passes %d inputs", o.Tried.Inputs)
	}
	var stretched []string
	for _, s := range o.Failure.Stretches {
		stretched = append(stretched, s.Rule)
	}
	return fmt.Sprintf("%s on %.60q %q after %d inputs", o.Failure.Verdict, o.Failure.Input, stretched, o.Tried.Inputs)
}

// A bug is one that is being measured, with its folder of results.
type bug struct {
	bugs.Files
	folder string
}

func resultOf(ctx context.Context, set bugs.Set, from bugs.Bug) (r result, err error) {
	b := bug{folder: filepath.Join(*out, from.String())}
	file := func(name string) string { return filepath.Join(b.folder, name+".json") }
	if b.Files, err = bugs.Cached(ctx, file("files"), func() (bugs.Files, error) { return set.Write(ctx, from, b.folder) }); err != nil {
		return r, err
	}
	r.Bug = from.String()
	r.Counts, err = bugs.Cached(ctx, file("passes"), func() (bool, error) {
		return len(b.References) > 0 && b.Passes(ctx, b.Faulty), nil
	})
	if err != nil || !r.Counts || *faultyTime == 0 {
		return r, err
	}
	r.Faulty, err = bugs.Cached(ctx, file("faulty"), func() (outcome, error) { return b.huntFaulty(ctx) })
	if r.Counts = r.Faulty.Reference != ""; err != nil || !r.Counts || *mendedTime == 0 {
		return r, err
	}
	r.Mended, err = bugs.Cached(ctx, file("mended"), func() (outcome, error) {
		return b.hunt(ctx, b.Mended, r.Faulty.Reference, *mendedTime, *mendedRuns), nil
	})
	return r, err
}

func (b bug) hunt(ctx context.Context, source, reference string, limit time.Duration, runs int) outcome {
	start := time.Now()
	report := b.Run(ctx, "stress", source, "--against", reference, "--for", limit.String(), "--shrink-time", (limit / 2).String(), "--seed", "1", "--runs", fmt.Sprint(runs))
	if report.Tried == nil { // the reference fails a sample
		return outcome{}
	}
	return outcome{Reference: reference, Failure: report.Smallest, Tried: *report.Tried, Took: time.Since(start)}
}

func (b bug) huntFaulty(ctx context.Context) (o outcome, _ error) {
	for i := 0; i < len(b.References) && o.Reference == ""; i++ {
		o = b.hunt(ctx, b.Faulty, b.References[i], *faultyTime, *runs)
	}
	if o.Failure == nil {
		return o, nil
	}
	b.Samples = filepath.Join(b.folder, "shown")
	err := cmp.Or(os.MkdirAll(b.Samples, 0o777),
		os.WriteFile(filepath.Join(b.Samples, "1.in"), []byte(o.Failure.Input), 0o666),
		os.WriteFile(filepath.Join(b.Samples, "1.out"), []byte(o.Failure.Expected), 0o666))
	o.Fixed = b.Passes(ctx, b.Mended)
	return o, err
}
