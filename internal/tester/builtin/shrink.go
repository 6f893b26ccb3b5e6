package builtin

import (
	"context"
	"crypto/sha256"
	"iter"
	"reflect"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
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
	s := shrinker{Problem: p, try: try, jobs: jobs, best: failure, cases: cases, illegal: !p.legal(cases), allowedTimeOuts: mostTimeOuts, passed: map[[sha256.Size]byte]bool{}}
	// A test from someone's folder may differ from ours in its layout or its answer.
	if data := dataOf(cases); !reflect.DeepEqual(data, failure.Data) && s.adopt(ctx, slices.Values([][]puzzle.Case{cases})) < 0 && s.going(ctx) {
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
	if ctx.Err() != nil {
		return s.best, nil //nolint:nilerr // the smallest so far is the result
	}
	return s.best, s.err
}

type shrinker struct {
	Problem
	try     tester.Try
	jobs    int
	illegal bool // the first input was beyond the contest's limits

	allowedTimeOuts int
	anyFailure      bool // a candidate need not have the verdict of the best input

	best     tester.Trial
	cases    []puzzle.Case              // of best
	passed   map[[sha256.Size]byte]bool // inputs that did not fail, which different cuts often repeat
	idle     int                        // candidates since the input last became shorter
	timeOuts int
	err      error
}

func (s *shrinker) going(ctx context.Context) bool {
	return ctx.Err() == nil && s.err == nil && s.timeOuts < s.allowedTimeOuts
}

// reduce drops cases and makes them smaller, until neither helps.
func (s *shrinker) reduce(ctx context.Context) {
	for shrunk := true; shrunk && s.going(ctx); {
		for shrunk = false; s.adopt(ctx, s.fewerCases) >= 0; {
			shrunk = true
		}
		for i := range s.cases {
			shrunk = s.pass(ctx, func(yield func([]puzzle.Case) bool) { s.smallerCase(i, yield) }) || shrunk
		}
	}
}

// isolate adopts the first case that fails alone, with any verdict. A write past the end
// of an array, say, may crash a program on many boards and make it hang on one.
func (s *shrinker) isolate(ctx context.Context) {
	if len(s.cases) > 1 {
		clear(s.passed) // some of them failed with another verdict
		s.anyFailure = true
		s.adopt(ctx, slices.Chunk(s.cases, 1))
		s.anyFailure = false
	}
}

// pass goes once through the candidates that the best input gives. After a success it
// goes on from the same place in the new input's list: those before it have just failed
// on much the same input, and the next pass tries them again.
func (s *shrinker) pass(ctx context.Context, candidates iter.Seq[[]puzzle.Case]) (shrunk bool) {
	for skip := 0; ; shrunk = true {
		adopted := s.adopt(ctx, func(yield func([]puzzle.Case) bool) {
			place := 0
			for cases := range candidates {
				if place++; place > skip && !yield(cases) {
					return
				}
			}
		})
		if adopted < 0 {
			return shrunk
		}
		skip += adopted
	}
}

// A candidate is an input that may take the place of the best one.
type candidate struct {
	place int // among the candidates of its list
	cases []puzzle.Case
	key   [sha256.Size]byte
	trial tester.Trial
}

// adopt makes the first candidate that fails in the same way the best, and returns its
// place, or -1. It tries as many at a time as there are jobs.
func (s *shrinker) adopt(ctx context.Context, candidates iter.Seq[[]puzzle.Case]) int {
	var batch []candidate
	place := -1
	for cases := range candidates {
		if !s.going(ctx) {
			return -1
		}
		place++
		input := puzzle.Input(cases...)
		key := sha256.Sum256(input)
		// Tidying is not worth a time-out.
		onlyShorter := s.idle+len(batch) >= maxIdleRuns || s.timeOuts > 0
		if s.passed[key] || slices.ContainsFunc(batch, func(c candidate) bool { return c.key == key }) ||
			onlyShorter && len(input) >= len(s.best.Input) {
			continue
		}
		if batch = append(batch, candidate{place: place, cases: cases, key: key}); len(batch) >= s.jobs {
			if adopted := s.tryBatch(ctx, batch); adopted >= 0 {
				return adopted
			}
			batch = batch[:0]
		}
	}
	return s.tryBatch(ctx, batch)
}

func (s *shrinker) tryBatch(ctx context.Context, batch []candidate) int {
	var runs errgroup.Group
	for i, c := range batch {
		runs.Go(func() (err error) {
			test := testOf(c.cases)
			test.Unchecked = s.illegal && !s.legal(c.cases)
			batch[i].trial, err = s.try(ctx, test)
			return err
		})
	}
	if err := runs.Wait(); err != nil {
		s.err = err
		return -1
	}
	for _, c := range batch {
		if s.timeOuts >= s.allowedTimeOuts {
			break // as with one job
		} else if s.timeOuts > 0 && len(c.trial.Input) >= len(s.best.Input) {
			continue
		}
		s.idle++
		if c.trial.Verdict == tester.TimeLimit {
			s.timeOuts++
		}
		if c.trial.Verdict == tester.Accepted || c.trial.Verdict != s.best.Verdict && !s.anyFailure {
			s.passed[c.key] = true
			continue
		}
		if len(c.trial.Input) < len(s.best.Input) {
			s.idle = 0
		}
		s.best, s.cases = c.trial, c.cases
		return c.place
	}
	return -1
}

// fewerCases yields the input without a run of cases, long runs first. It works from
// the end, since a case can spoil only those after it.
func (s *shrinker) fewerCases(yield func([]puzzle.Case) bool) {
	for n := len(s.cases); n > 1; {
		n = (n + 1) / 2
		for end := len(s.cases); end > 0; end -= n {
			if !yield(slices.Concat(s.cases[:max(end-n, 0)], s.cases[end:])) {
				return
			}
		}
	}
}

// smallerCase yields the input with each smaller form of one of its cases.
func (s *shrinker) smallerCase(i int, yield func([]puzzle.Case) bool) {
	if c, ok := s.cases[i].(puzzle.Shrinker); ok {
		for smaller := range c.Smaller() {
			if !yield(slices.Replace(slices.Clone(s.cases), i, i+1, smaller)) {
				return
			}
		}
	}
}
