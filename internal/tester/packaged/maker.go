package packaged

import (
	"context"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
)

// A testMaker turns new inputs into tests.
//
// With working input validators, they alone decide what is legal, and two jury
// programs must agree on the answer if the package has two. Without, an input
// must keep to the shape and ranges of the package's tests, every jury program
// must agree, and the test is marked as unchecked.
type testMaker struct {
	shape    *shrink.Shape
	legality *legality
	jury     *jury
}

// newTestMaker tries the jury's programs on a few small tests, and on the extra ones.
func (p *Problem) newTestMaker(ctx context.Context, jobs int, extra ...tester.Test) (m *testMaker, err error) {
	const smallTests = 2
	if p.converses() {
		return nil, errs.Errorf(errs.Invalid, "new inputs cannot be made for an interactive or multi-pass problem")
	}
	m = &testMaker{}
	if m.legality, err = p.legality.get(ctx, p.findLegality); err != nil {
		return nil, err
	}
	jurySize := 2
	if m.unchecked() {
		jurySize = len(p.jury)
	}
	for _, test := range p.bySize[:min(len(p.bySize), smallTests)] {
		extra = append(extra, p.testOf(test))
	}
	if m.jury, err = p.chooseJury(ctx, jurySize, jobs, extra); err != nil {
		return nil, err
	}
	m.shape, err = p.shape.get(ctx, p.learnShape)
	return m, err
}

// learnShape learns from as many tests as is quick: the small ones, and then
// large ones, which show how far the ranges go.
func (p *Problem) learnShape(ctx context.Context) (*shrink.Shape, error) {
	const fewest, smallBudget, largeBudget, tooLarge = 3, 1 << 20, 2 << 20, 16 << 20
	var chosen []problem.Test
	rest, size := p.bySize, int64(0)
	for len(rest) > 0 && (size+rest[0].Input.Size <= smallBudget || len(chosen) < fewest && rest[0].Input.Size <= tooLarge) {
		chosen, size, rest = append(chosen, rest[0]), size+rest[0].Input.Size, rest[1:]
	}
	for i, size := len(rest)-1, int64(0); i >= 0; i-- {
		if size+rest[i].Input.Size <= largeBudget {
			chosen, size = append(chosen, rest[i]), size+rest[i].Input.Size
		}
	}
	examples := make([][]byte, len(chosen))
	for i, test := range chosen {
		var err error
		if examples[i], err = problem.ReadFile(ctx, p.files, test.Input); err != nil {
			return nil, err
		}
	}
	return shrink.Learn(examples), nil
}

func (m *testMaker) unchecked() bool { return m.legality.unchecked != "" }

// allows reports whether an input is legal or, if that cannot be checked, whether
// it fits the shape and passes such validators as work.
func (m *testMaker) allows(ctx context.Context, input []byte) (bool, error) {
	if m.unchecked() && !m.shape.Fits(input) {
		return false, nil
	}
	complaint, err := m.legality.complaint(ctx, input)
	return err == nil && complaint == "", err
}

// answered returns a test like the given one for a new input, or false if the jury
// has no answer. The answer is not yet confirmed, because that is worth its cost
// only when a program fails the test.
func (m *testMaker) answered(ctx context.Context, like tester.Test, input []byte) (tester.Test, bool, error) {
	answer, ok, err := m.jury.answer(ctx, input)
	data := tester.Data{Input: input, Answer: answer}
	test := like.With(data)
	test.Unchecked = m.unchecked()
	test.Confirm = func(ctx context.Context) (bool, error) { return m.jury.confirm(ctx, like, data) }
	return test, ok, err
}

// caveat says what stands behind an unchecked test.
func (m *testMaker) caveat() string {
	agreement := fmt.Sprintf("all %d jury programs that work here agree on its answer", len(m.jury.members))
	if len(m.jury.members) == 1 {
		agreement = "its answer is that of the one jury program that works here"
	}
	if len(m.legality.validators) > 0 {
		return fmt.Sprintf("Legality was not checked in full, because %s. The other validators accept the shrunk input, "+
			"it keeps to the shape and ranges of the tests, and %s.", m.legality.unchecked, agreement)
	}
	return fmt.Sprintf("Legality was not checked, because %s. The shrunk input keeps to the shape and ranges of the tests, and %s.",
		m.legality.unchecked, agreement)
}
