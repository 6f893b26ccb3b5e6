package tester

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/errs"
)

// An explanation is the work of explaining one failure.
type explanation struct {
	Tester
	report   Report
	smallest Trial
	notes    []string       // on the smallest input
	building sync.WaitGroup // for the sanitizers

	mu     sync.Mutex
	trials []Trial // every one so far; kept only for a Diagnoser
}

// ExplainTrial is [Tester.Explain] for a failure that the caller has at hand.
func (t Tester) ExplainTrial(ctx context.Context, r Report, failure Trial) (Report, error) {
	e := &explanation{Tester: t, report: r, smallest: failure}
	e.report.Mistakes, e.report.Causes = []answer.Suspect{}, nil
	e.record(failure)
	e.buildForSanitizers(ctx)

	err := e.trySmallestTest(ctx)
	start := e.smallest.Input
	err = errors.Join(err, e.shrink(ctx))
	if e.report.Smallest = newFailure(e.smallest); !bytes.Equal(e.smallest.Input, start) {
		e.report.Smallest.ShrunkFromBytes = len(start)
	}
	e.report.Smallest.Notes = e.notes
	err = errors.Join(err, e.compareOutputs(ctx), e.diagnose(ctx), e.sanitize(ctx))
	if ctx.Err() != nil {
		return e.report, nil //nolint:nilerr // what was found so far is the result
	}
	return e.report, err
}

// try is [Tester.Try] that keeps the trial as evidence.
func (e *explanation) try(ctx context.Context, test Test) (Trial, error) {
	trial, err := e.Try(ctx, test)
	if err == nil {
		e.record(trial)
	}
	return trial, err
}

func (e *explanation) record(trial Trial) {
	if _, ok := e.Problem.(Diagnoser); ok {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.trials = append(e.trials, trial)
	}
}

func (e *explanation) shrink(ctx context.Context) error {
	shrinker, ok := e.Problem.(Shrinker)
	if !ok || e.ShrinkTime <= 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, e.ShrinkTime)
	defer cancel()

	failure := e.smallest
	runs, least, jobs := 0, len(failure.Input), e.jobs()
	if failure.Verdict == MemoryLimit {
		jobs = 1 // each run may take the whole limit
	}
	small, err := shrinker.Shrink(ctx, failure, func(ctx context.Context, test Test) (Trial, error) {
		trial, err := e.try(ctx, test)
		if err == nil && e.OnShrink != nil {
			e.mu.Lock()
			defer e.mu.Unlock()
			if runs++; trial.Verdict == failure.Verdict {
				least = min(least, len(trial.Input))
			}
			e.OnShrink(runs, least)
		}
		return trial, err
	}, jobs)

	switch {
	case err == nil:
		small.Test.Name, small.Test.Secret = failure.Test.Name, failure.Test.Secret
		e.smallest = small
		e.note(small.Note)
		if small.Verdict != failure.Verdict {
			e.note(fmt.Sprintf("The shrunk input fails in another way (%s) than the test that it came from (%s).", small.Verdict.Words(), failure.Verdict.Words()))
		}
	case errs.KindOf(err) == errs.Invalid:
		e.note(fmt.Sprintf("The failing input was not shrunk: %v.", err))
	case ctx.Err() == nil:
		return err
	}
	if ctx.Err() != nil {
		e.note(CutShort)
	}
	return nil
}

// note adds a note on the smallest input, unless the report has it already.
func (e *explanation) note(sentence string) {
	if sentence != "" && !slices.Contains(e.report.Notes, sentence) {
		e.notes = append(e.notes, sentence)
		e.report.note(sentence)
	}
}

// CutShort is the note on a failure whose shrinking ran out of time or was stopped.
const CutShort = "Shrinking was cut short, so a smaller input may fail too."

func (e *explanation) diagnose(ctx context.Context) error {
	diagnoser, ok := e.Problem.(Diagnoser)
	if !ok {
		return nil
	}
	d, err := diagnoser.Diagnose(ctx, e.smallest, e.trials, e.Try)
	e.report.Smallest.Comparison = d.Comparison
	e.report.Mistakes = append(e.report.Mistakes, d.Mistakes...)
	e.report.Causes = append(e.report.Causes, d.Causes...)
	return err
}
