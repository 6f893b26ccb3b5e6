package tester

import (
	"context"
	"slices"
	"sync"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
)

// Judge runs the program on the problem's tests.
//
// It goes on after a wrong answer or a crash, so that the smallest failing test is
// known. After a run that passed the limit on time or memory it skips the rest of
// that test's groups, unless EveryTest is set. The report does not depend on the number of jobs.
func (t Tester) Judge(ctx context.Context) (Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	type outcome struct {
		Trial
		err error
	}
	var stopped sync.Map // the groups whose other tests are skipped
	skip := func(test Test) bool {
		return !slices.ContainsFunc(groupsOf(test), func(group string) bool {
			_, ok := stopped.Load(group)
			return !ok
		})
	}
	run := func(test Test) outcome {
		if skip(test) {
			return outcome{}
		}
		trial, err := t.fairly(ctx, test, t.run)
		trial.Run.Stdout = nil // it may wait long for a slower test
		return outcome{trial, err}
	}

	report, tests := t.newReport(), t.tests()
	record := func(test Test, o outcome) error {
		switch {
		case skip(test):
			report.Skipped++
			return nil
		case o.err != nil:
			cancel()
			return o.err
		case o.Verdict.costly() && !t.EveryTest:
			for _, group := range groupsOf(test) {
				stopped.Store(group, true)
			}
		}
		if result := report.add(o.Trial); t.OnResult != nil {
			t.OnResult(result)
		}
		return nil
	}
	if len(tests) == 0 {
		return report, errs.Errorf(errs.Invalid, "the problem has no tests")
	}
	// The first test runs alone, or a program that always takes too much memory would
	// take it once for each job.
	err := record(tests[0], run(tests[0]))
	if rest := tests[1:]; err == nil {
		err = inorder.Each(t.jobs(), rest, run, func(i int, o outcome) error { return record(rest[i], o) })
	}
	return report, err
}

// groupsOf puts the tests that have no group into one without a name.
func groupsOf(test Test) []string {
	if len(test.Groups) == 0 {
		return []string{""}
	}
	return test.Groups
}

func (t Tester) newReport() Report {
	limits := t.Limits()
	return Report{Verdict: Accepted, Tests: []Result{}, TimeLimitMS: limits.CPU.Milliseconds(), MemoryLimitKB: limits.Memory >> 10}
}
