package tester

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// TryAgain runs the program on the smallest failing input of an earlier report, which may be
// of another version of it. The trial is nil if there is no such input, or it has no answer now.
func (t Tester) TryAgain(ctx context.Context, earlier Report) (*Trial, error) {
	if earlier.Smallest == nil {
		return nil, nil
	}
	test, err := t.testOf(ctx, *earlier.Smallest, Scope{})
	if err != nil {
		return nil, unlessInvalid(err)
	}
	trial, err := t.AsJudged(earlier).Try(ctx, test)
	if err != nil || trial.Verdict == JudgeError {
		return nil, err
	}
	return &trial, nil
}

// testOf returns a test with a failure's input. Where that cannot be had, it returns the
// test that the input was shrunk from, or else an error of the kind errs.Invalid.
func (t Tester) testOf(ctx context.Context, f Failure, scope Scope) (Test, error) {
	tests := t.tests()
	i := slices.IndexFunc(tests, func(test Test) bool { return test.Name == f.Test && (!test.Secret || !scope.Public) })
	if i >= 0 && f.ShrunkFromBytes == 0 && tests[i].Input.Size() == int64(f.InputBytes) {
		return tests[i], nil
	}
	input := f.RawInput
	if input == nil { // the report has been stored, which cuts a long input
		input = []byte(f.Input)
	}
	var test Test
	prepared, err := t.prepared(ctx, scope)
	if shrinker, ok := prepared.Problem.(Shrinker); err == nil && ok && len(input) == f.InputBytes {
		test, err = shrinker.TestOf(ctx, input)
	} else if err == nil {
		err = errs.Errorf(errs.Invalid, "the failing input was not kept whole")
	}
	if i >= 0 && errs.KindOf(err) == errs.Invalid {
		return tests[i], nil
	}
	return test, err
}
