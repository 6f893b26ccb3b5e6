package packaged

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
)

// smallEnough is the size, in bytes, up to which an input that exceeds the limit
// on time or memory says more than the test that it came from.
const smallEnough = 2 << 10

// Shrink returns the smallest trial that it finds in which the input is legal,
// the jury has an answer, and the program fails in the same way.
func (m *maker) Shrink(ctx context.Context, failure tester.Trial, try tester.Try, jobs int) (tester.Trial, error) {
	if failure.Verdict == tester.TimeLimit {
		try = withDoubleTime(try)
	}
	search, giveUp := context.WithCancel(ctx)
	defer giveUp()
	s := &shrinking{maker: m, failure: failure, try: try, giveUp: giveUp, found: map[string]tester.Trial{}, steps: []tester.Trial{failure}}
	s.stretched, s.unread = m.stretchesOf(failure.Input), !shrink.Readable(failure.Input)
	_, err := shrink.Shrink(search, m.rules, failure.Input, s.check, shrink.Options{Workers: jobs, Progress: s.advance})
	if err != nil {
		return failure, err
	}
	if usedTooMuch(failure) && s.size() > smallEnough {
		if ctx.Err() != nil {
			return failure, nil
		}
		// An input just over the limit would only show where the limit is.
		return failure, errs.Errorf(errs.Invalid, "no small input was found on which the program exceeds the limit, so it probably needs a more efficient method")
	}
	smallest, err := s.smallestRepeatable(ctx)
	if smallest.Test.Unchecked {
		smallest.Note = m.caveat(smallest)
	} else if m.unchecked() && !slices.ContainsFunc(m.tests, func(test tester.Test) bool { return test.Secret }) {
		smallest.Note = strings.TrimSpace(smallest.Note + m.doubtAboutAnswer(smallest)) // samples seldom come with their checker
	}
	if err == nil && !shrink.Readable(smallest.Input) && ctx.Err() == nil {
		err = errs.Errorf(errs.Invalid, "it is too large to cut finely, and the program passes the large parts of it that were tried")
	}
	return smallest, err
}

func (m *maker) stretchesOf(input []byte) (stretches []rules.Stretch) {
	if shrink.Readable(input) {
		stretches, _ = m.rules.Check(input)
	}
	return stretches
}

// withDoubleTime lets only a clear time-out count. Otherwise shrinking ends at an
// input that takes just the limit, and the person's next run of it may pass.
func withDoubleTime(try tester.Try) tester.Try {
	return func(ctx context.Context, test tester.Test) (tester.Trial, error) {
		test.DoubleTime = true
		trial, err := try(ctx, test)
		trial.Test.DoubleTime = false
		return trial, err
	}
}

// A shrinking is the work on one failure.
type shrinking struct {
	*maker
	failure tester.Trial
	try     tester.Try
	giveUp  func()

	validateFirst atomic.Bool // see counts

	mu        sync.Mutex
	found     map[string]tester.Trial // the candidates that count, by input, since the last step
	steps     []tester.Trial          // the failure, and the latest of the smaller ones
	stretched []rules.Stretch         // by the smallest failing input so far
	unread    bool                    // that input is too large to read
	skipped   int                     // candidates that were too small a step, since the last step
}

// check is the [shrink.Check] of a shrinking.
func (s *shrinking) check(ctx context.Context, input []byte) (bool, error) {
	if usedTooMuch(s.failure) && s.tooSmallAStep(input) {
		return false, nil
	}
	trial, ok, err := s.counts(ctx, input)
	if ok {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.found[string(input)] = trial
	}
	return ok, err
}

// tooSmallAStep reports whether a large candidate saves less than a third. A run
// near the limit takes the whole limit, so such steps cannot be afforded. Once
// the shrinker offers little else, it is stopped.
func (s *shrinking) tooSmallAStep(input []byte) bool {
	const maxSkipped = 100
	if len(input) <= max(smallEnough, 2*s.size()/3) {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.skipped++; s.skipped == maxSkipped {
		s.giveUp()
	}
	return true
}

// size returns the size of the smallest failing input so far.
func (s *shrinking) size() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.steps[len(s.steps)-1].Input)
}

// advance records the candidate that the shrinker has settled on.
func (s *shrinking) advance(r shrink.Result) {
	const keptSteps, keptBytes = 8, 1 << 20
	stretched := s.stretchesOf(r.Input)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.steps, s.stretched = append(s.steps, s.found[string(r.Input)]), stretched
	if len(s.steps) > keptSteps || len(s.steps) > 2 && len(s.steps[1].Input) > keptBytes {
		s.steps = slices.Delete(s.steps, 1, 2)
	}
	clear(s.found)
	s.skipped, s.unread = 0, false
}

// smallestRepeatable runs the smallest input again, and steps back for as long
// as the failure does not repeat. Shrinking drives a program to the very edge of
// its failure, where time or unset memory may decide.
func (s *shrinking) smallestRepeatable(ctx context.Context) (tester.Trial, error) {
	for ; len(s.steps) > 1; s.steps = s.steps[:len(s.steps)-1] {
		last := s.steps[len(s.steps)-1]
		again, err := s.try(ctx, last.Test)
		if ctx.Err() != nil {
			return last, nil //nolint:nilerr // the smallest so far is the result
		}
		if err != nil || again.FailsLike(s.failure) {
			return last, err
		}
	}
	return s.failure, nil
}
