package packaged

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/compare"
)

// check judges an output with the package's output validators, or else with the
// default one.
func (p *Problem) check(ctx context.Context, pass pass, output tester.Content) (d decision, err error) {
	if len(p.outputValidators) == 0 {
		d.Check, err = p.compare(ctx, pass.test, output)
	}
	for _, validator := range p.outputValidators {
		d, err = p.consult(ctx, validator, pass, func(v program.Party) (program.Result, error) {
			from, err := output.Open(ctx)
			if err != nil {
				return program.Result{}, err
			}
			defer from.Close()
			if validator.protocol == problem.Testlib {
				v.Request.Files = append(v.Request.Files, program.File{Name: outputFile, From: from})
			} else {
				v.Request.Stdin = from
			}
			return v.Program.Run(ctx, v.Request)
		})
		if err != nil || d.Verdict != tester.Accepted {
			break
		}
	}
	return d, err
}

// compareMemory bounds the outputs and answers that are being compared at one time.
// A pair that is larger is compared alone.
const compareMemory = 64 << 20

// compare is the default validator.
func (p *Problem) compare(ctx context.Context, test tester.Test, output tester.Content) (tester.Check, error) {
	options, err := compare.ParseArgs(p.flagsOf(test))
	if err != nil {
		return judgeError("The package's flags for the default validator are wrong: %v.", err), nil
	}
	weight := min(test.Answer.Size()+output.Size(), compareMemory)
	if err := p.memory.Acquire(ctx, weight); err != nil {
		return tester.Check{}, err
	}
	defer p.memory.Release(weight)
	answer, err := tester.ReadAll(ctx, test.Answer)
	if err != nil {
		return tester.Check{}, err
	}
	given, err := tester.ReadAll(ctx, output)
	return tester.Compare(answer, given, options), err
}

// flagsOf returns the output validator's arguments, also for a test that is not the package's.
func (p *Problem) flagsOf(test tester.Test) []string {
	if flags, ok := p.outputFlags[test.Name]; ok {
		return flags
	}
	return p.pkg.OutputFlags()
}

// consult prepares a call of an output validator or an interactor, leaves it to run
// to make that call, and reads the decision.
func (p *Problem) consult(ctx context.Context, validator *lazyProgram, pass pass, run func(program.Party) (program.Result, error)) (decision, error) {
	b, err := validator.build(ctx)
	if err != nil || b.Program == nil {
		check := judgeError("The output validator %s cannot be run: %s.", validator.name, b.reason)
		check.JudgeMessage = b.firstError()
		return decision{Check: check}, err
	}
	input, err := pass.test.Input.Open(ctx)
	if err != nil {
		return decision{}, err
	}
	defer input.Close()
	answer, err := pass.test.Answer.Open(ctx)
	if err != nil {
		return decision{}, err
	}
	defer answer.Close()

	request := program.Request{Limits: p.validatorLimits(), Files: []program.File{{Name: inputFile, From: input}, {Name: answerFile, From: answer}}}
	read := p.icpcDecision
	if validator.protocol == problem.Testlib {
		read, request.Args = p.testlibDecision, []string{inputFile, outputFile, answerFile}
	} else {
		request.Args, request.Collect = slices.Concat([]string{inputFile, answerFile, feedbackFolder}, p.flagsOf(pass.test)), []string{feedbackFolder}
		request.Files = slices.Concat(request.Files, []program.File{{Name: feedbackFolder}}, pass.feedback)
	}
	result, err := run(program.Party{Program: b.Program, Request: request})
	d := decision{read(pass.withNewMessage(result)), result.Files}
	if d.Verdict == tester.JudgeError && d.Message == "" {
		d.Message = fmt.Sprintf("The output validator %s broke: %s.", validator.name, result.Detail)
	}
	return d, err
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
