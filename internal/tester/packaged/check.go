package packaged

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/compare"
)

// The exit statuses by which a validator speaks. Any other means that it broke.
const (
	exitAccepted = 42
	exitRejected = 43
)

// Run runs the program on the test's input, and checks its output.
func (p *Problem) Run(ctx context.Context, subject *program.Program, test tester.Test, limits program.Limits) (tester.Trial, error) {
	input, err := test.Input.Open(ctx)
	if err != nil {
		return tester.Trial{}, err
	}
	defer input.Close()
	run, err := subject.Run(ctx, program.Request{Stdin: input, Limits: limits})
	if err != nil || !run.OK() {
		return tester.Trial{Run: run, Check: tester.FailedRun(run, limits)}, err
	}
	check, err := p.Check(ctx, test, run.Stdout)
	return tester.Trial{Run: run, Check: check}, err
}

// Check judges an output with the package's output validators, or else with the
// default one. A test that is not the package's gets the flags of its last test.
func (p *Problem) Check(ctx context.Context, test tester.Test, output []byte) (tester.Check, error) {
	flags, ok := p.outputFlags[test.Name]
	if !ok && len(p.pkg.Tests) > 0 {
		flags = p.pkg.Tests[len(p.pkg.Tests)-1].OutputFlags
	}
	if len(p.outputValidators) == 0 {
		options, err := compare.ParseArgs(flags)
		if err != nil {
			return judgeError("The package's flags for the default validator are wrong: %v.", err), nil
		}
		answer, err := tester.ReadAll(ctx, test.Answer)
		return tester.Compare(answer, output, options), err
	}
	data, err := test.Load(ctx)
	if err != nil {
		return tester.Check{}, err
	}
	for _, v := range p.outputValidators {
		if check, err := p.runOutputValidator(ctx, v, flags, data, output); err != nil || check.Verdict != tester.Accepted {
			return check, err
		}
	}
	return tester.Check{Verdict: tester.Accepted}, nil
}

func (p *Problem) runOutputValidator(ctx context.Context, v *lazyProgram, flags []string, data tester.Data, output []byte) (tester.Check, error) {
	const judgeMessage, teamMessage = "feedback/judgemessage.txt", "feedback/teammessage.txt"
	b, err := v.build(ctx)
	if err != nil {
		return tester.Check{}, err
	}
	if b.Program == nil {
		return judgeError("The output validator %s cannot be run: %s.", v.name, b.reason), nil
	}
	run, err := b.Run(ctx, program.Request{
		Args:    slices.Concat([]string{"test.in", "test.ans", "feedback/"}, flags),
		Stdin:   bytes.NewReader(output),
		Limits:  p.validatorLimits(),
		Files:   []program.File{{Name: "test.in", Data: data.Input}, {Name: "test.ans", Data: data.Answer}, {Name: "feedback/"}},
		Collect: []string{judgeMessage, teamMessage},
	})
	switch {
	case err != nil:
		return tester.Check{}, err
	case exitedWith(run, exitAccepted):
		return tester.Check{Verdict: tester.Accepted}, nil
	case exitedWith(run, exitRejected):
		message := "The problem's validator rejects the output."
		if words := cmp.Or(excerpt(string(run.Files[judgeMessage])), excerpt(string(run.Files[teamMessage]))); words != "" {
			message = "The problem's validator says: " + words
		}
		return tester.Check{Verdict: tester.WrongAnswer, Message: message}, nil
	}
	// Its standard error is left out, since a traceback quotes the package's code.
	return judgeError("The output validator %s broke: %s.", v.name, run.Detail), nil
}

func exitedWith(run program.Result, code int) bool {
	return run.Status == program.Exited && run.ExitCode == code
}

func judgeError(format string, args ...any) tester.Check {
	return tester.Check{Verdict: tester.JudgeError, Message: fmt.Sprintf(format, args...)}
}

// excerpt returns the start of what a package's program wrote, on one line.
func excerpt(text string) string {
	const most = 400
	line := strings.Join(strings.Fields(text[:min(len(text), 2*most)]), " ")
	if len(line) > most {
		line = line[:most] + "…"
	}
	return strings.ToValidUTF8(line, "")
}
