package tester

import (
	"bytes"
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/internal/tester/cause"
)

// findLines compares the lines that failing and passing inputs run, if nothing better is known.
// Java has no sanitizers, and its overflows are found in the same runs.
func (e *explanation) findLines(ctx context.Context) error {
	const mostFailing, mostPassing, mostGenerated = 5, 14, 60
	unplaced := e.hasOnly() || e.hasOnly(cause.Overflow) && e.Program.Language() == "Java"
	if e.ShrinkTime <= 0 || e.smallest.Verdict.costly() || !unplaced {
		return nil
	}
	if _, ok, err := e.covered(ctx); !ok {
		return err
	}
	failing, passing, seen := []Test{e.smallest.Test}, []Test{}, [][]byte{e.smallest.Input}
	take := func(trial Trial, mostFailing int) bool {
		switch {
		case slices.ContainsFunc(seen, func(input []byte) bool { return bytes.Equal(input, trial.Input) }):
		case trial.Verdict == Accepted && len(passing) < mostPassing:
			passing = append(passing, trial.Test)
		case trial.Verdict == e.smallest.Verdict && len(failing) < mostFailing:
			failing = append(failing, trial.Test)
		}
		seen = append(seen, trial.Input)
		return len(passing) < mostPassing || len(failing) < mostFailing
	}
	// Inputs that are much alike run the same lines, so room is left for others.
	take(e.first, mostFailing)
	for _, trial := range slices.Backward(e.varied) {
		take(trial, mostFailing-2)
	}
	if generator, ok := e.Problem.(Generator); ok {
		if err := e.survey(ctx, generator.Generate(1), mostGenerated, func(trial Trial) bool { return take(trial, mostFailing) }); err != nil {
			return err
		}
	}
	for _, trial := range e.evidence.with(Accepted) {
		take(trial, mostFailing)
	}
	if len(passing) == 0 {
		return nil
	}

	timed, cancel := context.WithTimeout(ctx, e.ShrinkTime/3)
	defer cancel()
	failed, passed, err := e.coverageOf(timed, failing, passing)
	if err != nil && timed.Err() == nil {
		return err
	}
	if c, ok := e.source().FindOverflow(failed, passed); ok {
		e.found(c)
	} else if e.hasOnly() {
		e.report.Causes = e.source().Leads(cause.Rank(e.source(), failed, passed), len(failed), len(passed))
	}
	return nil
}
