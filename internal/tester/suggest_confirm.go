package tester

import (
	"context"
	"hash/crc64"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester/edit"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// confirm builds an edit by itself, and reports whether it passes the refuters in ordinary
// runs, every test and a new hunt. An input that it fails joins the refuters.
func (s *editSearch) confirm(ctx context.Context, e edit.Edit) (bool, error) {
	text, t := s.source.Apply(e), s.Tester
	var err error
	if t.Program, err = s.build(ctx, s.Program, text); t.Program == nil {
		return false, err
	}
	// Each edit meets inputs that it was not chosen on, and the same ones every time.
	seed := crc64.Checksum([]byte(text), crc64.MakeTable(crc64.ISO))
	var took time.Duration
	checks := []func() (bool, error){
		func() (passes bool, err error) { passes, took, err = s.passesRefuters(ctx, t); return passes, err },
		func() (bool, error) { return s.passesTests(ctx, t) },
		func() (bool, error) { return s.passesHunt(ctx, t, seed, took) },
	}
	if s.public { // as few edits as possible reach the secret tests
		slices.Reverse(checks[1:])
	}
	for _, check := range checks {
		if passes, err := check(); !passes || err != nil {
			s.figures.Tests, s.figures.Inputs = 0, 0
			return false, err
		}
	}
	return true, nil
}

// passesRefuters also returns the least processor time that a run took.
func (s *editSearch) passesRefuters(ctx context.Context, t Tester) (passes bool, least time.Duration, err error) {
	least = time.Hour
	usual := t.AsJudged(Report{Interpreter: s.screener.Program.Runtime()})
	for _, test := range s.refuters.all() {
		test.TimeLimit = 0
		trial, err := usual.run(ctx, test)
		if err != nil || trial.Verdict != Accepted {
			return false, 0, err
		}
		least = min(least, trial.Run.CPU)
	}
	return true, least, nil
}

func (s *editSearch) passesTests(ctx context.Context, t Tester) (bool, error) {
	// Which edit passes would otherwise say more about the secret tests than a few attempts do.
	const mostSecretFailures = 3
	tests := t.tests()
	if s.figures.Tests = len(tests); len(tests) == 0 {
		return true, nil
	}
	r, err := t.Judge(ctx)
	failed := slices.IndexFunc(r.Tests, func(result Result) bool { return result.Verdict != Accepted })
	if err != nil || failed < 0 {
		return r.Verdict == Accepted && r.Skipped == 0, err
	}
	if r.Tests[failed].Secret && s.public {
		if s.secretFailures++; s.secretFailures == mostSecretFailures {
			err = errs.Errorf(errs.Invalid, "some edits mend the failing input, but those that were tried fail a secret test")
		}
		return false, err
	}
	trial, err := t.AsJudged(r).Try(ctx, tests[slices.IndexFunc(tests, func(test Test) bool { return test.Name == r.Tests[failed].Name })])
	if err == nil && trial.Verdict.failed() {
		s.refuters.add(trial, s.Limits())
	}
	return false, err
}

// passesHunt gives a program that is slow to start, as Java's are, a longer hunt.
func (s *editSearch) passesHunt(ctx context.Context, t Tester, seed uint64, oneRun time.Duration) (bool, error) {
	const inputs, fewest = 1000, 10
	t = s.forNewInputs(t)
	h, reach := &hunter{exact: t}, rules.Far
	if s.public { // rules that were learnt from the samples alone are too often wrong beyond them
		reach = rules.Within
	}
	var err error
	if h.Tester, err = t.withQuickestInterpreter(ctx); err != nil {
		return false, err
	}
	plan := Hunt{Seed: seed, Inputs: t.HuntInputs}
	if plan.Inputs == 0 {
		plan.Inputs, plan.For = inputs, min(max(150*oneRun, 8*time.Second), 15*time.Second)
	}
	failure, err := h.hunt(ctx, plan, reach)
	switch {
	case err != nil:
		return false, err
	case failure != nil:
		s.refuters.add(*failure, s.Limits())
		return false, nil
	case h.report.Tried.Inputs == 0 || h.report.Tried.Inputs < fewest && !h.report.Tried.Exhausted:
		return false, errs.Errorf(errs.Invalid, "an edit mends the failing input, but too few new inputs could be made to check it")
	}
	s.figures.Inputs = h.report.Tried.Inputs
	return h.report.Verdict == Accepted, nil
}
