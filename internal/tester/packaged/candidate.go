package packaged

import (
	"context"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
)

// counts reports whether an input is allowed, has the jury's answer, and makes
// the program fail in the same way.
//
// Most candidates are legal and do not fail, and a validator is often the
// slowest of the programs. So one that fits the shape is validated last, until
// such a one has proved illegal: programs may hang on an illegal input.
func (s *shrinking) counts(ctx context.Context, input []byte) (trial tester.Trial, ok bool, err error) {
	validateLast := !s.validateFirst.Load() && s.maker.shape.Fits(input)
	if !validateLast {
		if ok, err = s.maker.allows(ctx, input); err != nil || !ok {
			return trial, false, err
		}
	}
	test, ok, err := s.maker.answered(ctx, s.failure.Test, input)
	if ok {
		if trial, err = s.tryBriefly(ctx, test); err != nil || !failsAlike(trial, s.failure) {
			return trial, false, err
		}
	}
	if ok && validateLast {
		ok, err = s.maker.allows(ctx, input)
	}
	if err != nil {
		return trial, false, err
	}
	if !ok {
		s.validateFirst.Store(true)
		return trial, false, nil
	}
	ok, err = test.Confirm(ctx)
	return trial, ok, err
}

// tryBriefly does not wait for a run that takes much longer than the failure
// did on a larger input, unless it is a limit that the program is to exceed.
func (s *shrinking) tryBriefly(ctx context.Context, test tester.Test) (tester.Trial, error) {
	if !usedTooMuch(s.failure) {
		test.TimeLimit = briefLimit(s.failure.Run.CPU)
	}
	trial, err := s.try(ctx, test)
	trial.Test.TimeLimit = 0
	return trial, err
}

// briefLimit returns the time to allow for an input, given what a larger one took.
func briefLimit(took time.Duration) time.Duration { return 3*took + 200*time.Millisecond }

// failsAlike reports whether two trials fail in the same way: with one verdict,
// and after a crash with one signal or exit status. A program that spins and one
// that sleeps differ too.
func failsAlike(a, b tester.Trial) bool {
	if a.Verdict != b.Verdict || a.Verdict == tester.TimeLimit && a.Run.Status != b.Run.Status {
		return false
	}
	return a.Verdict != tester.RunTimeError || a.Run.Signal == b.Run.Signal && a.Run.ExitCode == b.Run.ExitCode
}

func usedTooMuch(t tester.Trial) bool {
	return t.Verdict == tester.TimeLimit || t.Verdict == tester.MemoryLimit
}
