package tester

import (
	"context"
	"iter"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
)

// A Preparer is a [Problem] that has to get ready before it can make new inputs.
type Preparer interface {
	// Prepare returns the problem as a [Shrinker] and a [Generator]. It does the slow work,
	// such as building the jury's programs, so that no time for hunting or shrinking goes
	// on it. An error of the kind errs.Invalid says why no new input can be answered.
	Prepare(context.Context, Scope) (Problem, error)
}

// A Scope says what new inputs are wanted for.
type Scope struct {
	Failure *Test  // the test that is to be shrunk, if any
	Group   string // if set, they must be legal in this group of tests
	// Public asks for a problem whose tests and new inputs hold nothing from a secret test.
	Public bool
	// SizedLike, if set, asks for generated inputs with the sizes of this one.
	SizedLike []byte
	Jobs      int
}

// A Shrinker is a [Problem] that can make a failing input small.
type Shrinker interface {
	// TestOf returns a test for an input that a person brought. The error is of the
	// kind errs.Invalid if the input is at fault.
	TestOf(ctx context.Context, input []byte) (Test, error)
	// Shrink returns the smallest trial that it finds with the failure's verdict,
	// or with another failing one where that is much quicker to find.
	// It makes up to jobs calls of try at a time. When ctx ends it returns the
	// smallest so far, with no error. An error of the kind errs.Invalid says why this
	// failure cannot be shrunk. That, or the trial's Note, becomes a note in the report.
	Shrink(ctx context.Context, failure Trial, try Try, jobs int) (Trial, error)
}

// A Generator is a [Problem] that can make new tests.
type Generator interface {
	// Generate yields drafts until it has no more. They depend on the seed alone.
	Generate(seed uint64) iter.Seq[Draft]
}

// A Draft is a new test that is yet to be checked and answered.
type Draft struct {
	// Reach says how far it goes beyond what is thought to be legal.
	Reach rules.Reach
	// Finish returns the test, or false if the input is illegal or gets no answer.
	Finish func(context.Context) (Test, bool, error)
}

// DraftOf returns the draft of a test that is ready.
func DraftOf(test Test) Draft {
	return Draft{Finish: func(context.Context) (Test, bool, error) { return test, true, nil }}
}

// prepared returns the tester with its problem ready for new inputs.
func (t Tester) prepared(ctx context.Context, scope Scope) (Tester, error) {
	preparer, ok := t.Problem.(Preparer)
	if !ok {
		return t, nil
	}
	scope.Jobs = t.jobs()
	p, err := preparer.Prepare(ctx, scope)
	if err == nil {
		t.Problem = p
	}
	return t, err
}

// A LargeGenerator is a [Problem] that can make tests as large as its own, to find a failure
// that no small input shows.
type LargeGenerator interface {
	GenerateLarge(seed uint64) iter.Seq[Draft]
}

// A Varier is a [Problem] that can make inputs like a given one.
type Varier interface {
	// Near yields inputs that differ from a small one as little as can be, the nearest first.
	Near(input []byte) iter.Seq[Draft]
}

// A Ruled is a [Problem] whose inputs have rules, by which they are drawn, summed up and cut down.
type Ruled interface {
	Rules(context.Context) (*rules.Rules, error)
}

// A Scaler is a [Problem] that has its own way to cut an input down to any size.
type Scaler interface {
	Scales(input []byte) []shrink.Scale
}
