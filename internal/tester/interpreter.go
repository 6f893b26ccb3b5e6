package tester

import (
	"context"
	"slices"
)

// AsJudged returns the tester with the interpreter that counted in a report.
func (t Tester) AsJudged(r Report) Tester {
	for _, other := range t.Program.Alternatives() {
		if other.Runtime() == r.Interpreter {
			t.Program = other
		}
	}
	return t
}

// judgeWithBestInterpreter gives each interpreter the whole problem, never a test each:
// a verdict must be one that some judge would give.
func (t Tester) judgeWithBestInterpreter(ctx context.Context) (Report, error) {
	// Results are held back from the first failure, which may yet not count.
	tell, told, failed := t.OnResult, map[string]bool{}, false
	t.OnResult = func(result Result) {
		if failed = failed || result.Verdict != Accepted; !failed && tell != nil {
			told[result.Name] = true
			tell(result)
		}
	}
	best, err := t.judge(ctx)
	for _, next := range t.Program.Alternatives() {
		if err == nil {
			t.Program, t.OnResult = next, nil
			best, err = t.improveOn(ctx, best)
		}
	}
	for _, result := range best.Tests {
		if !told[result.Name] && tell != nil {
			tell(result)
		}
	}
	return best, err
}

// improveOn judges the program if it gets further on the test that another interpreter
// failed, and returns the better report.
func (t Tester) improveOn(ctx context.Context, other Report) (Report, error) {
	failures := other.Failures()
	if len(failures) == 0 {
		return other, nil
	}
	// After a crash on the very first test, the other may lack a library. Then it is
	// this interpreter's failure, whatever that is, that says something about the program.
	if other.Tests[0].Verdict != RunTimeError {
		tests := t.tests()
		trial, err := t.run(ctx, tests[slices.IndexFunc(tests, func(test Test) bool { return test.Name == failures[0].Name })])
		if further := trial.Verdict == Accepted || trial.Verdict == WrongAnswer && other.Verdict != WrongAnswer; err != nil || !further {
			return other, err
		}
	}
	r, err := t.judge(ctx)
	if err != nil || r.worseThan(other) {
		return other, err
	}
	return r, nil
}

func (r Report) worseThan(other Report) bool {
	if r.Points != nil && other.Points != nil && *r.Points != *other.Points {
		return *r.Points < *other.Points
	}
	firstFailure := func(r Report) int {
		return slices.IndexFunc(r.Tests, func(result Result) bool { return result.Verdict != Accepted })
	}
	return r.Verdict != Accepted && firstFailure(r) < firstFailure(other)
}
