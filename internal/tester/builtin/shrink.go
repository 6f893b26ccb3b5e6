package builtin

import (
	"context"
	"reflect"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// maxIdleRuns bounds the runs that are spent on tidying, counted from the last one that
// made the input shorter. A small board needs fewer than that. A large board that has
// to stay large would take thousands, and be no easier to read.
const maxIdleRuns = 100

// Each candidate that times out takes the whole limit, so only a few may: more when the
// failure is itself a time-out, and every step forward is one.
const (
	mostTimeOuts      = 15
	mostStrayTimeOuts = 5
)

// Shrink returns the smallest input that it finds with the failure's verdict: fewer
// cases, then smaller ones. If candidates time out, it settles for a single case that
// fails in any way. The result does not depend on the number of jobs.
func (p Problem) Shrink(ctx context.Context, failure tester.Trial, try tester.Try, jobs int) (tester.Trial, error) {
	cases, err := p.read(failure.Input)
	if err != nil {
		return failure, errs.Errorf(errs.Invalid, "it is no input of %s", p.puzzle.Describe().Title)
	}
	s := &shrinker{Problem: p, best: failure, cases: cases, allowedTimeOuts: mostTimeOuts}
	s.driver = shrink.Driver[tester.Trial]{Workers: jobs, Wanted: s.wanted, Adopt: s.adopt, Try: func(ctx context.Context, input []byte) (tester.Trial, error) {
		test, err := p.TestOf(ctx, input)
		if err != nil {
			return tester.Trial{}, err
		}
		return try(ctx, test)
	}}
	// A test from someone's folder may differ from ours in its layout or its answer.
	if !reflect.DeepEqual(dataOf(cases), failure.Data) && !s.driver.First(ctx, slices.Values([]shrink.Edit{edit(cases)})) && s.going(ctx) {
		return failure, errs.Errorf(errs.Invalid, "in the contest's exact format and with the archive's own answer, it does not fail in the same way")
	}
	if failure.Verdict != tester.TimeLimit {
		s.allowedTimeOuts = 1
	}
	s.reduce(ctx)
	if failure.Verdict != tester.TimeLimit && s.timeOuts > 0 {
		s.allowedTimeOuts = mostStrayTimeOuts
		s.isolate(ctx)
		s.reduce(ctx)
	}
	if s.timeOuts >= s.allowedTimeOuts {
		s.best.Note = tester.CutShort
	}
	return s.best, s.driver.Err
}

type shrinker struct {
	Problem
	driver shrink.Driver[tester.Trial]

	allowedTimeOuts int
	anyFailure      bool // a candidate need not have the verdict of the best input

	best     tester.Trial
	cases    []puzzle.Case // of best
	idle     int           // candidates since the input last became shorter
	timeOuts int
}

func (s *shrinker) going(ctx context.Context) bool {
	return ctx.Err() == nil && s.driver.Err == nil && s.timeOuts < s.allowedTimeOuts
}

// reduce drops cases and makes them smaller, until neither helps.
func (s *shrinker) reduce(ctx context.Context) {
	for shrunk := true; shrunk && s.going(ctx); {
		for shrunk = false; s.driver.First(ctx, s.fewerCases); {
			shrunk = true
		}
		for i := range s.cases {
			shrunk = s.driver.Pass(ctx, func(yield func(shrink.Edit) bool) { s.smallerCase(i, yield) }) || shrunk
		}
	}
}

// isolate adopts the first case that fails alone, with any verdict. A write past the end
// of an array, say, may crash a program on many boards and make it hang on one.
func (s *shrinker) isolate(ctx context.Context) {
	if len(s.cases) < 2 {
		return
	}
	var alone []shrink.Edit
	for cases := range slices.Chunk(s.cases, 1) {
		alone = append(alone, edit(cases))
	}
	s.driver.Forget() // some of them failed with another verdict
	s.anyFailure = true
	s.driver.First(ctx, slices.Values(alone))
	s.anyFailure = false
}

func (s *shrinker) wanted(input []byte) bool {
	tidying := s.idle < maxIdleRuns && s.timeOuts == 0 // it is not worth a time-out
	return s.timeOuts < s.allowedTimeOuts && (tidying || len(input) < len(s.best.Input))
}

func (s *shrinker) adopt(input []byte, trial tester.Trial) bool {
	s.idle++
	if trial.Verdict == tester.TimeLimit {
		s.timeOuts++
	}
	if trial.Verdict == tester.Accepted || trial.Verdict != s.best.Verdict && !s.anyFailure {
		return false
	}
	if len(input) < len(s.best.Input) {
		s.idle = 0
	}
	s.best = trial
	s.cases, _ = s.read(input) // it was read for the trial
	return true
}

func edit(cases []puzzle.Case) shrink.Edit { return func() []byte { return puzzle.Input(cases...) } }

// fewerCases yields the input without a run of cases, long runs first. It works from
// the end, since a case can spoil only those after it.
func (s *shrinker) fewerCases(yield func(shrink.Edit) bool) {
	for n := len(s.cases); n > 1; {
		n = (n + 1) / 2
		for end := len(s.cases); end > 0; end -= n {
			if !yield(edit(slices.Concat(s.cases[:max(end-n, 0)], s.cases[end:]))) {
				return
			}
		}
	}
}

// smallerCase yields the input with each smaller form of one of its cases.
func (s *shrinker) smallerCase(i int, yield func(shrink.Edit) bool) {
	if c, ok := s.cases[i].(puzzle.Shrinker); ok {
		for smaller := range c.Smaller() {
			if !yield(edit(slices.Replace(slices.Clone(s.cases), i, i+1, smaller))) {
				return
			}
		}
	}
}
