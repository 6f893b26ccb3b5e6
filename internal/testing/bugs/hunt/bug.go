package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/testing/bugs"
)

// A result is what came of one bug.
type result struct {
	Bug            string
	Skipped        string // why it does not count
	Faulty, Mended outcome
}

// An outcome is what came of one hunt.
type outcome struct {
	Failure *tester.Failure
	Tried   tester.Tried
	Took    time.Duration // with the shrinking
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

// resultOf returns a bug's result, which it works out unless that was done before.
func resultOf(ctx context.Context, set bugs.Set, bug bugs.Bug) (r result, err error) {
	folder := filepath.Join(*out, bug.String())
	kept := filepath.Join(folder, "result.json")
	if text, err := os.ReadFile(kept); err == nil && json.Unmarshal(text, &r) == nil {
		return r, nil
	}
	files, err := set.Write(ctx, bug, folder)
	if err != nil {
		return r, err
	}
	if r = measure(ctx, files); ctx.Err() != nil {
		return result{}, ctx.Err()
	}
	r.Bug = bug.String()
	if f := r.Mended.Failure; f != nil {
		accused := filepath.Join(*out, "accused")
		text := tester.Report{Smallest: f}.Explanation()
		err = cmp.Or(os.MkdirAll(accused, 0o777), os.WriteFile(filepath.Join(accused, r.Bug+".txt"), []byte(text), 0o666))
	}
	text, _ := json.Marshal(r) // it is plain data
	return r, cmp.Or(err, os.WriteFile(kept, text, 0o666))
}

func measure(ctx context.Context, f bugs.Files) (r result) {
	call := func(args ...string) (report tester.Report) {
		args = append(args, "--tests", f.Samples, "--sandbox", "--json", "--jobs", "1", "--tolerance", fmt.Sprint(f.Tolerance))
		printed, _ := exec.CommandContext(ctx, *archive, args...).Output() // the report says how it went
		_ = json.NewDecoder(bytes.NewReader(printed)).Decode(&report)
		return report
	}
	passes := func(source string) bool { return call("test", source, "--no-shrink").Verdict == tester.Accepted }
	if len(f.References) == 0 || !passes(f.Faulty) {
		return result{Skipped: "it fails a sample, or has no other author"}
	}
	i := slices.IndexFunc(f.References, passes)
	if i < 0 || !passes(f.Mended) {
		return result{Skipped: "a right program fails a sample"}
	}
	hunt := func(source string, limit time.Duration) (o outcome) {
		start := time.Now()
		report := call("stress", source, "--against", f.References[i], "--for", limit.String(), "--shrink-time", (limit / 2).String(), "--seed", "1",
			"--runs", fmt.Sprint(*runs))
		if report.Tried != nil {
			o = outcome{report.Smallest, *report.Tried, time.Since(start)}
		}
		return o
	}
	if r.Faulty = hunt(f.Faulty, *faultyTime); *mendedTime > 0 {
		r.Mended = hunt(f.Mended, *mendedTime)
	}
	return r
}

func summarize(results []result) {
	var counted, inTime, accused, stretching int
	var sizes []int
	for _, r := range results {
		if r.Bug == "" || r.Skipped != "" {
			continue
		}
		if counted++; r.Faulty.Failure != nil {
			if sizes = append(sizes, r.Faulty.Failure.InputBytes); r.Faulty.Took <= *faultyTime {
				inTime++
			}
		}
		if r.Mended.Failure != nil {
			accused, stretching = accused+1, stretching+min(len(r.Mended.Failure.Stretches), 1)
		}
	}
	if slices.Sort(sizes); len(sizes) == 0 {
		fmt.Printf("None of %d bugs was shown.\n", counted)
		return
	}
	fmt.Printf("%d bugs: %d shown, %d of them within %v with the shrinking; median input %d bytes.\n", counted, len(sizes), inTime, *faultyTime, sizes[len(sizes)/2])
	fmt.Printf("%d mended programs accused, %d of them on an input that is said to stretch a guess. Read %s against the tasks.\n",
		accused, stretching, filepath.Join(*out, "accused"))
}
