package tester

import (
	"context"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/errs"
)

func (e *explanation) shrink(ctx context.Context) error {
	shrinker, ok := e.Problem.(Shrinker)
	if !ok && e.unprepared == nil || e.ShrinkTime <= 0 {
		return nil
	}
	parent := ctx
	ctx, cancel := context.WithTimeout(ctx, e.ShrinkTime)
	defer cancel()

	failure := e.smallest
	small, err := failure, e.unprepared
	if err == nil {
		small, err = e.shrinkQuickly(parent, ctx, shrinker)
	}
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
	if ctx.Err() != nil || e.gaveUp {
		e.note(CutShort)
	}
	return nil
}

// shrinkQuickly shrinks with quick runs, unless the failure does not show in those, or
// the result does not fail in an ordinary run. That last run is made even after the time is up.
func (e *explanation) shrinkQuickly(ctx, timed context.Context, shrinker Shrinker) (Trial, error) {
	failure := e.smallest
	if quick := e.quickly(); !failure.Verdict.costly() {
		if again, err := quick.Try(timed, failure.Test); err == nil && again.FailsLike(failure) {
			small, err := e.shrinkWith(timed, shrinker, quick, again)
			if err != nil || ctx.Err() != nil {
				return small, err
			}
			if again, err = e.try(ctx, small.Test); err != nil || again.Verdict == small.Verdict {
				again.Note = small.Note
				return again, err
			}
		}
	}
	return e.shrinkWith(timed, shrinker, e.Tester, failure)
}

func (e *explanation) shrinkWith(ctx context.Context, shrinker Shrinker, t Tester, failure Trial) (Trial, error) {
	// An input that has to stay large, as for a deep recursion, would take all the time that there is.
	const large, mostIdleRuns = 1 << 10, 1000
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	runs, least, jobs := 0, len(failure.Input), e.jobs()
	gainedAt, gainedTo := 0, least
	if failure.Verdict == MemoryLimit {
		jobs = 1 // each run may take the whole limit
	}
	return shrinker.Shrink(ctx, failure, func(ctx context.Context, test Test) (Trial, error) {
		trial, err := t.Try(ctx, test)
		if err != nil {
			return trial, err
		}
		if e.record(trial); trial.Verdict.failed() {
			if secret, err := e.secrets.has(ctx, trial.Input); err != nil || secret {
				return Trial{Test: test, Data: trial.Data, Check: Check{Verdict: Accepted}}, err
			}
		}
		e.mu.Lock()
		defer e.mu.Unlock()
		if runs++; trial.Verdict == failure.Verdict {
			least = min(least, len(trial.Input))
		}
		if least < gainedTo*9/10 {
			gainedAt, gainedTo = runs, least
		} else if least > large && runs-gainedAt == mostIdleRuns {
			e.gaveUp = true
			giveUp()
		}
		if e.OnShrink != nil {
			e.OnShrink(runs, least)
		}
		return trial, nil
	}, jobs)
}
