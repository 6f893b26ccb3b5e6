package tester

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
	"github.com/contestarchive/contest-archive/internal/tester/cause"
)

// rankLines runs some tests with coverage, and returns the lines of the program's own source
// that the failing ones reach, the likeliest to be at fault first. It returns none if the
// language has no tool for coverage. A test that does not fail or pass as it did is left out.
func (t Tester) rankLines(ctx context.Context, failing, passing []Test) ([]cause.Suspect, error) {
	failed, passed, err := t.coverageOf(ctx, failing, passing)
	return cause.Rank(t.source(), failed, passed), err
}

func (t Tester) source() cause.Source { return cause.NewSource(t.Program.OwnSource()) }

// covered returns the tester with a program that counts its lines, if it can have one.
func (t Tester) covered(ctx context.Context) (_ Tester, ok bool, err error) {
	t.Program, err = t.Program.Plain().WithCoverage(ctx)
	return t, t.Program != nil, err
}

func (t Tester) coverageOf(ctx context.Context, failing, passing []Test) (failed, passed []program.Coverage, err error) {
	covered, ok, err := t.covered(ctx)
	if !ok {
		return nil, nil, err
	}
	done := 0
	err = inorder.Ahead(ctx, t.jobs(), slices.Values(slices.Concat(failing, passing)), covered.run, func(_ Test, trial Trial) bool {
		switch done++; {
		case trial.Run.Coverage == nil:
		case done <= len(failing) && trial.Verdict.failed():
			failed = append(failed, trial.Run.Coverage)
		case done > len(failing) && trial.Verdict == Accepted:
			passed = append(passed, trial.Run.Coverage)
		}
		return true
	})
	return failed, passed, err
}
