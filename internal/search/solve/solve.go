// Package solve searches every case of an input, and prints what it finds.
package solve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
	"github.com/contestarchive/contest-archive/internal/text/progress"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Options steer [Run].
type Options struct {
	Search  puzzle.SearchOptions
	Timeout time.Duration // for each case; 0 for none
	Jobs    int
	JSON    bool
}

// Run prints a finding for each case, in order, to out. Progress and a summary go
// to notes. Every case must be a [puzzle.Searcher].
func Run(ctx context.Context, cases []puzzle.Case, o Options, out, notes io.Writer) error {
	start := time.Now()
	report := report{out: out, notes: notes, cases: cases, options: o, solutions: map[puzzle.Multiplicity]int{}}
	if err := Each(ctx, cases, o, notes, report.add); err != nil {
		return err
	}
	fmt.Fprintf(notes, "%s, in %s\n", report.summary(), time.Since(start).Round(time.Millisecond))
	if ctx.Err() != nil {
		return errors.New("interrupted: each board has the best answer found so far")
	}
	return nil
}

// Each calls emit with each case's index and finding, in order, and shows its
// progress on notes.
func Each(ctx context.Context, cases []puzzle.Case, o Options, notes io.Writer, emit func(int, puzzle.Finding) error) error {
	type result struct {
		puzzle.Finding
		err error
	}
	// With fewer cases than jobs, the spare ones help with each case.
	o.Search.Jobs = o.Jobs / max(1, len(cases))
	bar := progress.New(notes, "solving", len(cases))
	defer bar.Done()
	return inorder.Each(o.Jobs, cases,
		func(c puzzle.Case) result {
			defer bar.Add(1)
			ctx := ctx
			if o.Timeout > 0 {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, o.Timeout)
				defer cancel()
			}
			finding, err := c.(puzzle.Searcher).Search(ctx, o.Search)
			return result{finding, err}
		},
		func(i int, r result) (err error) {
			if r.err != nil {
				return errs.Wrap(errs.Invalid, r.err)
			}
			bar.Above(func() { err = emit(i, r.Finding) })
			return err
		})
}
