package packaged

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// The tests that the references are tried on.
const (
	mostSmallTests = 5
	smallTest      = 64 << 10 // bytes
)

// smallTests returns the smallest tests that have an answer.
func (p *Problem) smallTests() (tests []tester.Test) {
	for _, test := range p.bySize {
		if test.Answer.Exists() && len(tests) < mostSmallTests && (test.Input.Size <= smallTest || len(tests) == 0) {
			tests = append(tests, p.testOf(test))
		}
	}
	return tests
}

// referenceTime is more than the contest's limit, since this machine may be slower, and only
// the answer is wanted.
func (p *Problem) referenceTime() time.Duration { return 2*p.pkg.Limits.Time + time.Second }

// checkReference returns the program as a reference, or else says what is wrong with it.
// Its interpreters are tried in turn, the quickest to start first.
func (p *Problem) checkReference(ctx context.Context, candidate *lazyProgram, failure *tester.Test) (m *tester.Tester, fault string, err error) {
	name := "the reference " + path.Base(candidate.name)
	b, err := candidate.build(ctx)
	if err != nil || b.Program == nil {
		return nil, name + " cannot be run: " + b.whyNot(), err
	}
	tests := p.smallTests()
	if failure != nil {
		tests = append(tests, *failure)
	}
	for _, subject := range slices.CompactFunc([]*program.Program{b.Plain(), b.Program}, func(a, b *program.Program) bool { return a.Runtime() == b.Runtime() }) {
		m = &tester.Tester{Problem: p, Program: subject, TimeLimit: p.referenceTime(), Quick: true}
		wrong, err := p.runTests(ctx, m, tests)
		if err != nil || wrong == "" {
			return m, "", err
		}
		fault = cmp.Or(fault, name+" "+wrong)
	}
	return nil, fault, nil
}

// runTests runs a reference on some tests, and says how it fails one. A brute force may be too slow
// for all but the first. Its limit then falls to a little more than it took: a jury program
// often hangs on an illegal input, and a few of those would use up the time for shrinking.
func (p *Problem) runTests(ctx context.Context, m *tester.Tester, tests []tester.Test) (string, error) {
	var slowest time.Duration
	answered := len(tests) == 0
	for _, test := range tests {
		trial, err := m.Try(ctx, test)
		switch {
		case err != nil:
			return "", err
		case trial.Verdict == tester.Accepted:
			slowest, answered = max(slowest, trial.Run.CPU), true
		case trial.Verdict == tester.TimeLimit || trial.Verdict == tester.MemoryLimit:
			m.TimeLimit = min(m.TimeLimit, briefLimit(max(slowest, p.pkg.Limits.Time/10)))
		case trial.Verdict == tester.JudgeError:
			return fmt.Sprintf("cannot be judged on the test %s. %s", test.Name, strings.TrimSpace(trial.Message+" "+trial.JudgeMessage)), nil
		case p.pkg.InputFile != "" && trial.Verdict == tester.RunTimeError:
			return fmt.Sprintf("fails the test %s (%s). Like any program for this problem, it must read the file %s", test.Name, trial.Verdict.Words(), p.pkg.InputFile), nil
		case trial.Verdict != tester.WrongAnswer:
			return fmt.Sprintf("fails the test %s (%s): %s", test.Name, trial.Verdict.Words(), lastWords(trial.Run)), nil
		case p.comparesExactly() && decimal.Match(trial.Answer) && isClose(trial.Answer, trial.Run.Stdout):
			return fmt.Sprintf("differs from the answer of the test %s only in its decimals; give the statement's tolerance (--tolerance), such as 1e-6", test.Name), nil
		case len(p.outputValidators) == 0:
			return fmt.Sprintf("does not give the answer of the test %s. %s If the problem has several right answers, it needs a checker (--checker); "+
				"if not, the reference is wrong", test.Name, strings.Join(strings.Fields(trial.Message), " ")), nil
		default:
			return fmt.Sprintf("fails the test %s (%s)", test.Name, trial.Verdict.Words()), nil
		}
	}
	if !answered {
		return "is too slow even for the smallest tests", nil
	}
	m.TimeLimit = min(p.referenceTime(), briefLimit(slowest))
	if len(tests) == 0 || p.generator != nil { // nothing shows how long it needs
		m.TimeLimit = p.referenceTime()
	}
	return "", nil
}
