package tester

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// A Hunt says how long to look for a failure. At least one bound must be set.
type Hunt struct {
	Seed   uint64        // which decides the inputs
	Inputs int           // the most to try
	For    time.Duration // the longest to try, once the problem's programs are built
}

// Hunt tries generated inputs until the program fails one. A failure on an input that
// stretches a guessed rule is kept while it looks a little longer for one that stretches less.
//
// The report has a result for each input, even after an error, and OnResult is told of
// each. If the program failed, that trial is returned for [Tester.ExplainTrial].
func (t Tester) Hunt(ctx context.Context, plan Hunt) (Report, *Trial, error) {
	t, err := t.prepared(ctx, Scope{})
	if err != nil {
		return t.newReport(), nil, err
	}
	h := &hunter{Tester: t, exact: t}
	if h.Tester, err = t.withQuickestInterpreter(ctx); err != nil {
		return t.newReport(), nil, err
	}
	failure, err := h.hunt(ctx, plan, rules.Far)
	if h.report.Verdict == Accepted {
		h.report.Verdict = NoFailure
	}
	return h.report, failure, err
}

// withQuickestInterpreter returns the tester with the interpreter that starts soonest,
// unless the program crashes in that on the smallest test.
func (t Tester) withQuickestInterpreter(ctx context.Context) (Tester, error) {
	quick := t
	if quick.Program = t.Program.Plain(); quick.Program.Runtime() == t.Program.Runtime() || len(t.tests()) == 0 {
		return quick, nil
	}
	trial, err := quick.run(ctx, slices.MinFunc(t.tests(), func(a, b Test) int { return cmp.Compare(a.Input.Size(), b.Input.Size()) }))
	if trial.Verdict == RunTimeError {
		return t, err
	}
	return quick, err
}

// A hunter is the work of one hunt.
type hunter struct {
	Tester
	exact   Tester   // which a time-out must also fail with, since its interpreter may be faster
	secrets *secrets // if set, inputs that equal a secret test are passed over

	report  Report
	failure *Trial
	reach   atomic.Int32 // the furthest that is still of interest
}

// A catch is what came of one draft.
type catch struct {
	Trial
	dropped, excused bool
}

func (h *hunter) hunt(parent context.Context, plan Hunt, reach rules.Reach) (*Trial, error) {
	const secondLook, mostDropped, mostSkipped = 300, 1000, 1000
	h.report = h.newReport()
	generator, ok := h.Problem.(Generator)
	if !ok {
		return nil, errs.Errorf(errs.Invalid, "this problem cannot generate inputs")
	}
	ctx, cancel := context.WithTimeout(parent, cmp.Or(plan.For, 1<<62))
	defer cancel()

	tried, left, dropped := &Tried{Exhausted: true}, cmp.Or(plan.Inputs, 1<<30), 0
	h.report.Tried = tried
	h.reach.Store(int32(reach))
	drafts := func(yield func(Draft) bool) {
		skipped := 0
		for d := range generator.Generate(plan.Seed) {
			if skipped++; int32(d.Reach) <= h.reach.Load() {
				skipped = 0
			}
			if ctx.Err() != nil || skipped == 0 && !yield(d) {
				tried.Exhausted = false
				return
			}
			if skipped == mostSkipped { // all that are left go too far
				return
			}
		}
	}
	err := inorder.Ahead(ctx, h.jobs(), drafts, h.tryDraft, func(d Draft, c catch) bool {
		switch {
		case int32(d.Reach) > h.reach.Load():
			return true
		case c.dropped:
			tried.Dropped, dropped = tried.Dropped+1, dropped+1
			return dropped < mostDropped
		case c.excused:
			tried.Excused++
		case c.Verdict == Accepted:
			h.record(c.Trial)
		default:
			if h.failure, left = &c.Trial, min(left, secondLook); d.Reach == rules.Within || !c.Verdict.failed() {
				return false
			}
			h.reach.Store(int32(d.Reach - 1))
		}
		left, dropped = left-1, 0
		return left > 0
	})
	if ctx.Err() != nil && (parent.Err() == nil || h.failure != nil) {
		err = nil
	}
	if err != nil || h.failure == nil {
		return nil, cmp.Or(err, parent.Err())
	}
	h.failure.Test.Name = h.record(*h.failure)
	if h.report.Interpreter = h.Program.Runtime(); h.failure.Verdict == TimeLimit {
		h.report.Interpreter = h.exact.Program.Runtime()
	}
	if !h.failure.Verdict.failed() {
		return nil, nil
	}
	return h.failure, nil
}

// record adds a trial to the report, and returns the name that it gets.
func (h *hunter) record(trial Trial) string {
	trial.Test.Name = cmp.Or(trial.Test.Name, fmt.Sprint("input-", len(h.report.Tests)+1))
	trial.Test.Groups = nil
	h.report.Tried.add(trial)
	if result := h.report.add(trial); h.OnResult != nil {
		h.OnResult(result)
	}
	return trial.Test.Name
}

// tryDraft runs the program quickly, and confirms a failure with ordinary runs.
func (h *hunter) tryDraft(ctx context.Context, d Draft) (catch, error) {
	test, ok, err := d.Finish(ctx)
	if err != nil || !ok {
		return catch{dropped: true}, err
	}
	quick := h.Tester
	quick.Quick = true
	trial, err := quick.Try(ctx, test)
	if err != nil || !trial.Verdict.failed() {
		return catch{Trial: trial}, err
	}
	if !counts(trial, d.Reach) {
		return catch{excused: true}, nil
	}
	if secret, err := h.secrets.has(ctx, trial.Input); err != nil || secret {
		return catch{dropped: true}, err
	}
	if test.Confirm != nil {
		if sound, err := test.Confirm(ctx); err != nil || !sound {
			return catch{dropped: true}, err
		}
	}
	ordinary := h.Tester
	if test.TimeLimit = 0; trial.Verdict == TimeLimit {
		ordinary = h.exact
	}
	trial, err = ordinary.Try(ctx, test)
	return catch{Trial: trial}, err
}

// counts reports whether a failure says something about the program. A right program is
// built for the statement's limits, and may well crash or be slow beyond them.
func counts(failure Trial, reach rules.Reach) bool {
	const tiny = 40 // bytes, on which a time-out is an endless loop
	switch reach {
	case rules.Near:
		if slices.ContainsFunc(failure.Test.Stretches, func(s rules.Stretch) bool { return s.OutOfRange }) {
			return failure.Verdict == WrongAnswer
		}
		return !failure.Verdict.costly() || len(failure.Input) <= tiny
	case rules.Far:
		return failure.Verdict == WrongAnswer
	}
	return true
}
