package tester

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/internal/queue/inorder"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// smallInput is the size, in bytes, up to which an input is cheap to run and to keep.
const smallInput = 16 << 10

// evidence holds an explanation's trials on small inputs, one for each input.
type evidence struct {
	mu     sync.Mutex
	trials []Trial
}

func (ev *evidence) add(trial Trial) {
	const most = 500
	ev.mu.Lock()
	defer ev.mu.Unlock()
	if len(trial.Input) <= smallInput && len(trial.Answer)+len(trial.Run.Stdout) <= 4*smallInput &&
		!slices.ContainsFunc(ev.trials, func(t Trial) bool { return bytes.Equal(t.Input, trial.Input) }) {
		ev.trials = append(ev.trials[max(len(ev.trials)-most, 0):], trial)
	}
}

func (ev *evidence) with(verdict Verdict) []Trial {
	ev.mu.Lock()
	defer ev.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(ev.trials), func(t Trial) bool { return t.Verdict != verdict })
}

// allowedTests are those that may have a part in the report: no secret one, if the failure is public.
func (e *explanation) allowedTests() []Test {
	return Allowed(e.tests(), !e.smallest.Test.Secret)
}

// survey tries up to so many drafts quickly, for as long as want asks for more.
func (e *explanation) survey(ctx context.Context, drafts iter.Seq[Draft], most int, want func(Trial) bool) error {
	timed, cancel := context.WithTimeout(ctx, e.ShrinkTime/20)
	defer cancel()
	quick := e.quickly()
	if quick.short = e.lowered; !e.smallest.Verdict.costly() {
		quick.short.CPU = 3*e.smallest.Run.CPU + 200*time.Millisecond
	}
	try := func(ctx context.Context, d Draft) (*Trial, error) {
		if d.Reach != rules.Within {
			return nil, nil
		}
		test, ok, err := d.Finish(ctx)
		if !ok || test.Input.Size() > smallInput {
			return nil, err
		}
		trial, err := quick.Try(ctx, test)
		if secret, secretErr := e.secrets.has(ctx, trial.Input); secret || secretErr != nil {
			return nil, secretErr
		}
		return &trial, err
	}
	timeOuts := 0
	err := inorder.Ahead(timed, e.jobs(), drafts, try, func(_ Draft, trial *Trial) bool {
		const mostTimeOuts = 5
		if most--; trial == nil {
			return most > 0
		}
		if e.evidence.add(*trial); trial.Verdict == TimeLimit {
			timeOuts++
		}
		return want(*trial) && most > 0 && timeOuts < mostTimeOuts
	})
	if timed.Err() != nil {
		return ctx.Err()
	}
	return err
}

// lookAround runs the inputs that are nearest to the smallest failure, and a few small tests.
// It keeps the first of those inputs that passes, once that is sure.
func (e *explanation) lookAround(ctx context.Context) error {
	const mostNear, enough, mostTests, readable = 40, 4, 6, 1 << 10
	if e.ShrinkTime <= 0 || e.slow {
		return nil
	}
	var err error
	var passing []Trial
	if varier, ok := e.Problem.(Varier); ok && len(e.smallest.Input) <= readable {
		err = e.survey(ctx, varier.Near(e.smallest.Input), mostNear, func(trial Trial) bool {
			if e.varied = append(e.varied, trial); trial.Verdict == Accepted {
				passing = append(passing, trial)
			}
			return len(passing) < enough
		})
	}
	for i := 0; i < len(passing) && e.near == nil && err == nil; i++ {
		var again Trial
		if again, err = e.Try(ctx, passing[i].Test); err == nil && again.Verdict == Accepted {
			e.near = &again
		}
	}
	if err != nil || e.smallest.Verdict.costly() {
		return err
	}
	var drafts []Draft
	for _, test := range e.allowedTests() {
		if test.Input.Size() <= smallInput {
			drafts = append(drafts, DraftOf(test))
		}
	}
	return e.survey(ctx, slices.Values(drafts), mostTests, func(trial Trial) bool {
		e.varied = append(e.varied, trial)
		return true
	})
}
