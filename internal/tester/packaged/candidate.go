package packaged

import (
	"context"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
)

// counts reports whether an input is allowed, has the jury's answer, and makes
// the program fail in the same way.
//
// Most candidates are legal and do not fail, and a validator is often the
// slowest of the programs. So one that keeps the rules is validated last, until
// such a one has proved illegal: programs may hang on an illegal input.
func (s *shrinking) counts(ctx context.Context, input []byte) (trial tester.Trial, ok bool, err error) {
	stretches, keeps := s.keepsRules(input)
	if !keeps && (s.unchecked() || s.pkg.Rules.Exists()) {
		return trial, false, nil
	}
	validateLast := keeps && !s.validateFirst.Load()
	if !validateLast {
		if ok, err = s.isLegal(ctx, input); !ok {
			return trial, false, err
		}
	}
	test, run, err := s.answered(ctx, s.failure.Test, input)
	if ok = err == nil && s.isAnswer(run); ok {
		if s.unchecked() {
			test.Stretches = stretches
		}
		if trial, err = s.tryBriefly(ctx, test); err != nil || !trial.FailsLike(s.failure) {
			return trial, false, err
		}
	}
	if ok && validateLast {
		ok, err = s.isLegal(ctx, input)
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

// keepsRules reports whether an input breaks no rule but those that the smallest failing
// input so far breaks too. It also returns the guesses among them.
func (s *shrinking) keepsRules(input []byte) (guesses []rules.Stretch, keeps bool) {
	if !shrink.Readable(input) {
		return nil, false
	}
	stretches, keeps := s.rules.Check(input)
	s.mu.Lock()
	defer s.mu.Unlock()
	// The rules were not learnt from a test that is too large to read, so a large part of it outgrows their guesses.
	isLargePart := len(input) > smallTest && s.unread
	for _, stretch := range stretches {
		keeps = keeps && (!stretch.Firm && (isLargePart || !s.unchecked() && s.pkg.Rules.Exists()) || slices.ContainsFunc(s.stretched, func(known rules.Stretch) bool {
			return known.Rule == stretch.Rule && known.Firm == stretch.Firm
		}))
	}
	return slices.DeleteFunc(stretches, func(s rules.Stretch) bool { return s.Firm }), keeps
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

func usedTooMuch(t tester.Trial) bool {
	return t.Verdict == tester.TimeLimit || t.Verdict == tester.MemoryLimit
}
