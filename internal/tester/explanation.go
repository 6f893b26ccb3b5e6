package tester

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester/cause"
)

// An explanation is the work of explaining one failure.
type explanation struct {
	Tester
	secrets *secrets // if set, no input may equal one of them
	origin  Origin

	report     Report
	first      Trial // the failure that shrinking started from
	smallest   Trial
	unprepared error          // why the problem cannot make new inputs
	notes      []string       // on the smallest input
	gaveUp     bool           // shrinking had stopped gaining
	building   sync.WaitGroup // see buildAhead

	evidence evidence
	near     *Trial  // an input that is nearly the smallest, and passes
	varied   []Trial // on the nearest inputs, and then on small tests

	// Of a failure that passes a limit.
	lowered           program.Limits // that it was shrunk under
	slow              bool           // its time grows steadily up to the limit
	failsSmallestTest bool

	mu     sync.Mutex
	trials []Trial // every one so far; kept only for a Diagnoser
}

// ExplainTrial is [Tester.Explain] for a failure that the caller has at hand.
func (t Tester) ExplainTrial(ctx context.Context, r Report, failure Trial) (Report, error) {
	return t.AsJudged(r).newExplanation(r, failure).explain(ctx)
}

func (t Tester) newExplanation(r Report, failure Trial) *explanation {
	r.Mistakes, r.Causes = []answer.Suspect{}, nil
	return &explanation{Tester: t, report: r, first: failure, smallest: failure}
}

func (e *explanation) explain(ctx context.Context) (Report, error) {
	e.record(e.smallest)
	ahead, stopBuilding := context.WithCancel(ctx)
	defer e.building.Wait()
	defer stopBuilding()
	e.buildAhead(ahead)

	err := e.prepare(ctx)
	switch {
	case !e.smallest.Verdict.costly() || e.smallest.Exchange != nil:
		err = errors.Join(err, e.shrink(ctx))
	case e.ShrinkTime > 0:
		err = errors.Join(err, e.shrinkCostly(ctx))
	case e.smallest.Verdict == TimeLimit:
		err = errors.Join(err, e.trySmallestTest(ctx))
	}
	if e.report.Smallest = newFailure(e.smallest); !bytes.Equal(e.smallest.Input, e.first.Input) {
		e.report.Smallest.ShrunkFromBytes = len(e.first.Input)
	}
	e.report.Smallest.Notes, e.report.Smallest.Origin = e.notes, e.origin

	if e.readTraceback(); e.smallest.Exchange == nil { // an exchange's input is the validator's
		err = errors.Join(err, e.experiment(ctx))
	}
	slices.SortStableFunc(e.report.Causes, func(a, b cause.Cause) int { return compareBool(a.Line == 0, b.Line == 0) })
	if ctx.Err() != nil {
		return e.report, nil // what was found so far is the result
	}
	return e.report, err
}

// experiment looks for causes. The surer and cheaper experiments come first, and spare some of the others.
func (e *explanation) experiment(ctx context.Context) error {
	err := errors.Join(e.lookAround(ctx), e.compareOutputs(ctx))
	e.compareAnswers()
	return errors.Join(err, e.explainHang(ctx), e.diagnose(ctx), e.sanitize(ctx), e.tryVariants(ctx), e.findLines(ctx), e.describeInput(ctx))
}

// prepare gets the problem ready. What is shrunk from a public test stays public, and where
// secrets are kept, so does every experiment.
func (e *explanation) prepare(ctx context.Context) error {
	if e.ShrinkTime > 0 {
		var prepared Tester
		prepared, e.unprepared = e.prepared(ctx, Scope{Failure: &e.smallest.Test, Group: e.report.EasiestGroup, Public: !e.smallest.Test.Secret})
		if e.Tests == nil && e.secrets == nil {
			e.Tests = e.Problem.Tests()
		}
		e.Problem = prepared.Problem
	}
	if e.secrets != nil {
		e.Tests = Allowed(e.tests(), true)
	}
	return unlessInvalid(e.unprepared)
}

// try is [Tester.Try] that keeps the trial as evidence.
func (e *explanation) try(ctx context.Context, test Test) (Trial, error) {
	trial, err := e.Try(ctx, test)
	if err == nil {
		e.record(trial)
	}
	return trial, err
}

func (e *explanation) record(trial Trial) {
	if !trial.Test.Secret || e.first.Test.Secret {
		e.evidence.add(trial)
	}
	if _, ok := e.Problem.(Diagnoser); ok {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.trials = append(e.trials, trial)
	}
}

// note adds a note on the smallest input, unless the report has it already.
func (e *explanation) note(sentence string) {
	if sentence != "" && !slices.Contains(e.report.Notes, sentence) {
		e.notes = append(e.notes, sentence)
		e.report.note(sentence)
	}
}

// CutShort is the note on a failure whose shrinking ran out of time or was stopped.
const CutShort = "Shrinking was cut short, so a smaller input may fail too."

func (e *explanation) diagnose(ctx context.Context) error {
	diagnoser, ok := e.Problem.(Diagnoser)
	if !ok || e.secrets != nil && e.ShrinkTime <= 0 { // it would run the secret tests
		return nil
	}
	lowered := e.Tester
	if lowered.short = e.lowered; e.slow {
		lowered.short.CPU = e.Limits().CPU / 10
	}
	d, err := diagnoser.Diagnose(ctx, e.smallest, e.trials, lowered.Try)
	e.report.Smallest.Comparison = d.Comparison
	e.report.Mistakes = append(e.report.Mistakes, d.Mistakes...)
	e.report.Causes = append(e.report.Causes, d.Causes...)
	return err
}
