package tester

import (
	"context"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// Hunt tries up to a number of generated inputs, which depend on the seed alone, and
// stops at the first that is not accepted. The report has a result for each, even after
// an error. If the program failed, that trial is returned for [Tester.ExplainTrial].
func (t Tester) Hunt(ctx context.Context, seed uint64, inputs int) (r Report, failure *Trial, err error) {
	r = t.newReport()
	generator, ok := t.Problem.(Generator)
	if !ok {
		return r, nil, errs.Errorf(errs.Invalid, "this problem cannot generate inputs")
	}
	unsound := 0
	for test, err := range generator.Generate(ctx, seed) {
		if err != nil {
			return r, nil, err
		}
		test.Name = fmt.Sprint("input-", len(r.Tests)+1)
		trial, err := t.tryFairly(ctx, test)
		if err != nil {
			return r, nil, err
		}
		if trial.Verdict.failed() && test.Confirm != nil {
			if sound, err := test.Confirm(ctx); err != nil {
				return r, nil, err
			} else if !sound {
				if unsound++; unsound >= inputs {
					r.note("The hunt ended early, because too many generated inputs were unsound.")
					break
				}
				continue
			}
		}
		if result := r.add(trial); t.OnResult != nil {
			t.OnResult(result)
		}
		if trial.Verdict.failed() {
			return r, &trial, nil
		}
		if trial.Verdict != Accepted || len(r.Tests) >= inputs {
			return r, nil, nil
		}
	}
	return r, nil, ctx.Err()
}
