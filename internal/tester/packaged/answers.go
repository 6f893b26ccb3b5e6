package packaged

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/compare"
)

// answerKinds is what the answers of a few small tests show.
type answerKinds struct {
	neverEmpty, neverInfinite bool
	oneToken                  bool // each of several is a single token
	decimals                  bool // some have decimals, and nothing says how near an output must come
}

var (
	decimal  = regexp.MustCompile(`(^|\s)-?\d+\.\d+(\s|$)`)
	infinite = regexp.MustCompile(`(?i)(^|\s)-?(inf|infinity|nan|none)(\s|$)`)
)

func (p *Problem) readAnswerKinds(ctx context.Context) (answerKinds, error) {
	tests := p.smallTests()
	kinds := answerKinds{neverEmpty: len(tests) > 0, neverInfinite: len(tests) > 0, oneToken: len(tests) > 1}
	for _, test := range tests {
		answer, err := tester.ReadAll(ctx, test.Answer)
		if err != nil {
			return kinds, err
		}
		kinds.neverEmpty = kinds.neverEmpty && len(bytes.TrimSpace(answer)) > 0
		kinds.neverInfinite = kinds.neverInfinite && !infinite.Match(answer)
		kinds.oneToken = kinds.oneToken && len(bytes.Fields(answer)) == 1
		kinds.decimals = kinds.decimals || p.comparesExactly() && decimal.Match(answer)
	}
	return kinds, nil
}

// allow reports whether a reference's output looks like an answer. On an illegal input
// it often finds nothing to print, or several things, or prints what its search started from.
func (k answerKinds) allow(output []byte) bool {
	return (!k.neverEmpty || len(bytes.TrimSpace(output)) > 0) && (!k.neverInfinite || !infinite.Match(output)) &&
		(!k.oneToken || len(bytes.Fields(output)) == 1)
}

func (p *Problem) comparesExactly() bool {
	options, _ := compare.ParseArgs(p.pkg.OutputFlags())
	return len(p.outputValidators) == 0 && !options.Floats
}

// isClose reports whether an output differs from the answer by no more than any usual tolerance.
func isClose(answer, output []byte) bool {
	const tolerance = 1e-4
	return compare.Tokens(answer, output, compare.Options{Floats: true, AbsoluteTolerance: tolerance, RelativeTolerance: tolerance}) == nil
}

// Run does not blame a program for its last decimals on a new input, if the tolerance
// may just have been left out.
func (m *maker) Run(ctx context.Context, subject *program.Program, test tester.Test, limits program.Limits) (tester.Trial, error) {
	trial, err := m.Problem.Run(ctx, subject, test, limits)
	if err != nil || !m.unchecked() || !m.answers.decimals || trial.Verdict != tester.WrongAnswer {
		return trial, err
	}
	if m.scope.Failure != nil && !test.Unchecked { // one of the problem's own tests
		return trial, nil
	}
	answer, err := tester.ReadAll(ctx, test.Answer)
	if isClose(answer, trial.Run.Stdout) {
		trial.Check = tester.Check{Verdict: tester.Accepted, Note: "The answers have decimals and no tolerance is set, " +
			"so small differences were passed over. Give the statement's tolerance (--tolerance)."}
	}
	return trial, err
}

// doubtAboutAnswer returns a sentence, after a space, if a wrong answer may be right after all.
func (m *maker) doubtAboutAnswer(failure tester.Trial) string {
	if n := len(bytes.Fields(failure.Answer)); failure.Verdict != tester.WrongAnswer || len(m.outputValidators) > 0 || n < 2 {
		return ""
	}
	sorted := func(text []byte) []string { return slices.Sorted(strings.FieldsSeq(string(text))) }
	if slices.Equal(sorted(failure.Answer), sorted(failure.Run.Stdout)) {
		return " The output has the answer's values in another order: if any order is right, the problem needs a checker (--checker)."
	}
	return " If the problem has several right answers, it needs a checker (--checker)."
}
