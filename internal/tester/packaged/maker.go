package packaged

import (
	"context"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// A maker is the problem, ready to turn new inputs into tests.
//
// With working input validators, they decide what is legal, and two jury programs must
// agree on the answer if the package has two. Without, the rules decide, every jury
// program must agree, and the test is marked as unchecked.
type maker struct {
	*Problem
	scope      tester.Scope
	rules      *rules.Rules
	legality   *legality
	references *references
	answers    answerKinds
}

var _ interface {
	tester.Shrinker
	tester.Generator
} = (*maker)(nil)

// Prepare builds the input validators and the jury's programs, tries them on the
// problem's tests, and reads or learns the rules.
func (p *Problem) Prepare(ctx context.Context, scope tester.Scope) (tester.Problem, error) {
	if p.converses() {
		return nil, errs.Errorf(errs.Invalid, "new inputs cannot be made for an interactive or multi-pass problem")
	}
	m := &maker{Problem: p, scope: scope}
	all, err := p.allLegality.get(ctx, p.findLegality)
	if err != nil {
		return nil, err
	}
	m.legality = p.legalityIn(scope.Group, all)
	wanted := 2
	if m.unchecked() {
		wanted = len(p.jury)
	}
	if m.references, err = p.chooseReferences(ctx, wanted, scope); err != nil {
		return nil, err
	}
	if m.rules, err = p.rulesIn(ctx, scope.Group, scope.Public); err != nil {
		return nil, err
	}
	m.answers, err = p.readAnswerKinds(ctx)
	return m, err
}

// Tests returns those that the scope allows.
func (m *maker) Tests() []tester.Test {
	return tester.Allowed(m.tests, m.scope.Public)
}

func (m *maker) unchecked() bool { return m.legality.unchecked != "" }

// newTest returns what the tests for new inputs have in common.
func (m *maker) newTest() tester.Test {
	// The rules may have borrowed from the secret tests.
	return tester.Test{Secret: slices.ContainsFunc(m.Tests(), func(test tester.Test) bool { return test.Secret })}
}

// isLegal reports whether such validators as work accept an input.
func (m *maker) isLegal(ctx context.Context, input []byte) (bool, error) {
	complaint, err := m.legality.complaint(ctx, input)
	return err == nil && complaint == "", err
}

// answered returns a test like the given one for a new input, and the jury's run, which
// may have failed. The answer is not yet confirmed, because that is worth its cost only
// when a program fails the test.
func (m *maker) answered(ctx context.Context, like tester.Test, input []byte) (tester.Test, program.Result, error) {
	run, err := m.references.answer(ctx, input)
	data := tester.Data{Input: input, Answer: run.Stdout}
	test := like.With(data)
	test.Unchecked, test.Stretches = m.unchecked(), nil
	test.Confirm = func(ctx context.Context) (bool, error) { return m.references.confirm(ctx, like, data) }
	return test, run, err
}

func (m *maker) isAnswer(run program.Result) bool {
	return run.OK() && (!m.unchecked() || m.answers.allow(run.Stdout))
}

// caveat says what stands behind an unchecked test.
func (m *maker) caveat(failure tester.Trial) string {
	agreement := fmt.Sprintf("all %d jury programs that work here agree on its answer", len(m.references.testers))
	if len(m.references.testers) == 1 {
		agreement = "its answer is that of the reference alone"
	}
	kept := "the rules that were learnt from the tests"
	if m.pkg.Rules.Exists() {
		kept = "the problem's rules"
	}
	if len(failure.Test.Stretches) > 0 {
		kept = "the rest of " + kept
	}
	checked := "checked"
	if len(m.legality.validators) > 0 {
		checked, kept = "checked in full", kept+", the other validators accept it"
	}
	return fmt.Sprintf("Legality was not %s, because %s. The input keeps to %s, and %s.%s",
		checked, m.legality.unchecked, kept, agreement, m.doubtAboutAnswer(failure))
}
