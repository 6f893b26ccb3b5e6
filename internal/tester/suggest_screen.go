package tester

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
	"github.com/contestarchive/contest-archive/internal/tester/edit"
)

// This file rules most edits out with a run or two each.

// refuters are the inputs that edits are tried on first. They are safe for concurrent use.
type refuters struct {
	mu    sync.Mutex
	tests []Test // each with a TimeLimit that is brief
}

// add keeps a trial's input. One that is cheap to fail goes first.
func (r *refuters) add(trial Trial, limits program.Limits) {
	const slack, perByte = 40 * time.Millisecond, 2 * time.Microsecond // a run that crashed may not have read it all
	test := trial.Test.With(trial.Data)
	test.TimeLimit = 3*trial.Run.CPU + slack + perByte*time.Duration(len(trial.Input))
	if trial.Verdict.costly() {
		test.TimeLimit = limits.CPU / 4
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	place := len(r.tests)
	if trial.Verdict.failed() && !trial.Verdict.costly() {
		place = min(place, 1) // most edits leave the first failure as it was
	}
	r.tests = slices.Insert(slices.Clone(r.tests), place, test)
}

func (r *refuters) all() []Test {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tests
}

// gather makes refuters of the failure and of the smallest tests. It returns those that
// are quick to run, by how the program does on them.
func (s *editSearch) gather(ctx context.Context, failure Trial) (failing, passing []Test, err error) {
	const most, largest = 5, 10 << 10
	keep := func(trial Trial) {
		if s.refuters.add(trial, s.Limits()); trial.Verdict == Accepted {
			passing = append(passing, trial.Test)
		} else if !trial.Verdict.costly() {
			failing = append(failing, trial.Test)
		}
	}
	if failure.Verdict.costly() {
		defer s.refuters.add(failure, s.Limits()) // last, since it is slow to fail
	} else {
		keep(failure)
	}
	tests := s.forNewInputs(s.Tester).Tests
	slices.SortStableFunc(tests, func(a, b Test) int { return cmp.Compare(a.Input.Size(), b.Input.Size()) })
	for _, test := range tests[:min(len(tests), most)] {
		if test.Input.Size() > largest {
			break
		}
		test.TimeLimit = s.Limits().CPU / 4
		trial, err := s.screener.Try(ctx, test)
		if err != nil {
			return nil, nil, err
		}
		if trial.Test.TimeLimit = 0; !trial.Verdict.costly() && trial.Verdict != JudgeError {
			keep(trial)
		}
	}
	return failing, passing, nil
}

// A candidate is an edit on its way to being tried.
type candidate struct {
	edit.Edit
	shared *program.Program // runs it within a combined build; nil if it needs its own
	broken bool             // it does not compile
	err    error
}

// tryEach returns the first edit that passes every check, or nil. It starts on no edit after
// the deadline, and adds to slow those that ran out of time. Patience gives each run the full time limit.
func (s *editSearch) tryEach(ctx context.Context, edits []edit.Edit, deadline time.Time, patient bool, slow *[]edit.Edit) (found []edit.Change, failed error) {
	timed, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	screen := func(ctx context.Context, c candidate) (Verdict, error) { return s.screen(ctx, c, patient) }
	err := inorder.Ahead(timed, s.jobs(), s.inBatches(timed, edits), screen, func(c candidate, v Verdict) bool {
		if !patient {
			if s.figures.Tried++; s.OnEdit != nil {
				s.OnEdit(s.figures.Tried, s.figures.Candidates)
			}
		}
		passes := false
		switch v {
		case TimeLimit:
			*slow = append(*slow, c.Edit)
		case Accepted:
			passes, failed = s.confirm(ctx, c.Edit)
		}
		if passes {
			found = c.Changes
		}
		return !passes && failed == nil
	})
	if timed.Err() != nil {
		err = ctx.Err()
	}
	return found, cmp.Or(failed, err)
}

// screen returns an edit's verdict on the first refuter that it fails, or Accepted.
func (s *editSearch) screen(ctx context.Context, c candidate, patient bool) (_ Verdict, err error) {
	if c.broken || c.err != nil {
		return CompileError, c.err
	}
	t := s.screener
	if c.shared != nil {
		t.Program, t.Quick = c.shared, false // a warm start would serve only a run or two
	} else if t.Program, err = s.build(ctx, t.Program, s.source.Apply(c.Edit)); t.Program == nil {
		return CompileError, err
	}
	for _, test := range s.refuters.all() {
		if patient {
			test.TimeLimit = 0
		}
		trial, err := t.Try(ctx, test)
		if errors.Is(err, program.ErrKilled) { // as an edit that asks for all the machine's memory may be
			return RunTimeError, nil
		} else if err != nil || trial.Verdict != Accepted {
			return trial.Verdict, err
		}
	}
	return Accepted, nil
}

// build returns a program with other text in the person's file, or nil if that does not compile.
func (s *editSearch) build(ctx context.Context, p *program.Program, text string) (*program.Program, error) {
	edited, err := p.Edit(ctx, p.OwnSource().Name, []byte(text))
	if errors.As(err, new(*program.CompileError)) {
		return nil, nil
	}
	return edited, err
}

// inBatches yields the edits in order. Where there is a compiler, many share one build.
func (s *editSearch) inBatches(ctx context.Context, edits []edit.Edit) iter.Seq[candidate] {
	const size = 40
	return func(yield func(candidate) bool) {
		for batch := range slices.Chunk(edits, size) {
			for _, c := range s.buildTogether(ctx, batch) {
				if ctx.Err() != nil || !yield(c) {
					return
				}
			}
		}
	}
}

// buildTogether makes one build of as many edits as it can. Those that the compiler
// complains of are taken out, and the rest are built again.
func (s *editSearch) buildTogether(ctx context.Context, edits []edit.Edit) []candidate {
	const mostBuilds = 4
	candidates := make([]candidate, len(edits))
	for i, e := range edits {
		candidates[i].Edit = e
	}
	broken := map[int]bool{}
	for range mostBuilds {
		combined := s.source.Combine(edits, broken)
		if len(combined.Holds) < 2 {
			break
		}
		built, err := s.screener.Program.Edit(ctx, s.Program.OwnSource().Name, []byte(combined.Text))
		refusal, refused := errors.AsType[*program.CompileError](err)
		if !refused {
			for _, i := range combined.Holds {
				if candidates[i].err = err; err == nil {
					candidates[i].shared = built.WithVariable(edit.Selector, strconv.Itoa(i))
				}
			}
			break
		}
		blamed := combined.Blame(refusal.Output)
		if len(blamed) == 0 {
			break
		}
		for _, i := range blamed {
			broken[i], candidates[i].broken = true, true
		}
	}
	return candidates
}
