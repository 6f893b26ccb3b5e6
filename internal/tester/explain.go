package tester

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// Explain adds the explanation of its verdict to a report from [Tester.Judge]. It
// starts from the smallest test with that verdict, and prefers one that is not secret.
//
// When ctx ends after that test has failed again, the report holds what was found so
// far, with a note, and the error is nil.
func (t Tester) Explain(ctx context.Context, r Report) (Report, error) {
	const mostTries = 3
	failing := r.Failures()
	if len(failing) == 0 {
		return r, nil
	}
	t = t.AsJudged(r)
	slices.SortStableFunc(failing, func(a, b Result) int {
		return cmp.Or(compareBool(a.Secret, b.Secret), a.InputBytes-b.InputBytes)
	})
	tests := t.tests()
	for _, result := range failing[:min(len(failing), mostTries)] {
		i := slices.IndexFunc(tests, func(test Test) bool { return test.Name == result.Name })
		if i < 0 {
			return r, fmt.Errorf("the problem has no test %s", result.Name)
		}
		trial, err := t.reproduce(ctx, tests[i], result)
		if err != nil {
			return r, err
		}
		if trial.Verdict == r.Verdict && t.KeepSecrets {
			return t.explainPublicly(ctx, r, trial)
		} else if trial.Verdict == r.Verdict {
			return t.ExplainTrial(ctx, r, trial)
		}
	}
	r.note("The failure did not come back when its test was run again. The program may be close to a limit, or depend on chance or on memory that it never set.")
	return r, nil
}

func compareBool(a, b bool) int {
	if a == b {
		return 0
	} else if a {
		return 1
	}
	return -1
}

// An InputError is a fault in the input that [Tester.Shrink] was given.
type InputError struct{ error }

func (e InputError) Unwrap() error { return e.error }

// Shrink runs the program on one input, and explains a failure.
func (t Tester) Shrink(ctx context.Context, name string, input []byte) (Report, error) {
	prepared, err := t.prepared(ctx, Scope{})
	if err != nil {
		return Report{}, err
	}
	shrinker, ok := prepared.Problem.(Shrinker)
	if !ok {
		return Report{}, errs.Errorf(errs.Invalid, "this problem cannot answer a new input, so it cannot shrink one")
	}
	test, err := shrinker.TestOf(ctx, input)
	if errs.KindOf(err) == errs.Invalid {
		return Report{}, InputError{err}
	} else if err != nil {
		return Report{}, err
	}
	test.Name = name
	trial, err := t.tryFairly(ctx, test)
	if err != nil {
		return Report{}, err
	}
	r := t.newReport()
	if r.add(trial); !trial.Verdict.failed() {
		return r, nil
	}
	return t.ExplainTrial(ctx, r, trial)
}
