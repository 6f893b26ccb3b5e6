package packaged

import (
	"context"
	"fmt"
	"os"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// Run runs the program on a test, once or in several passes, and judges it.
func (p *Problem) Run(ctx context.Context, subject *program.Program, test tester.Test, limits program.Limits) (tester.Trial, error) {
	r := &run{Problem: p, subject: subject, limits: limits, pass: pass{test: test}}
	trial, err := r.allPasses(ctx)
	if name := p.pkg.InputFile; name != "" && trial.Verdict == tester.RunTimeError && !test.Secret && !test.Unchecked {
		trial.Message += " This problem gives the input in the file " + name + ", not on standard input."
	}
	if test.Record && p.converses() {
		trial.Exchange = tester.NewExchange(r.lines, r.cut)
		trial.Exchange.Interactive = p.interactor != nil
	}
	return trial, err
}

// converses reports whether what a program reads depends on what it has printed.
func (p *Problem) converses() bool { return p.interactor != nil || p.pkg.Passes > 0 }

// A run is a program's way through one test.
type run struct {
	*Problem
	subject *program.Program
	limits  program.Limits
	pass

	lines []tester.Line // if the test is recorded
	cut   bool
}

// A pass is what a validator is given, besides the program's output.
type pass struct {
	test     tester.Test // after the first pass, with the input that the validator wrote
	number   int         // from 1 on a multi-pass problem, and otherwise 0
	feedback []program.File
}

// allPasses returns the trial of the last pass, with the most time and memory of any.
func (r *run) allPasses(ctx context.Context) (tester.Trial, error) {
	runOnce := r.batch
	if r.interactor != nil {
		runOnce = r.interact
	}
	var before program.Result
	for r.number = min(r.pkg.Passes, 1); ; r.number++ {
		result, d, err := runOnce(ctx)
		result.CPU, result.PeakMemory = max(result.CPU, before.CPU), max(result.PeakMemory, before.PeakMemory)
		input, again := d.files[nextPassFile]
		switch {
		case err != nil || !again || r.pkg.Passes == 0:
			if r.number > 0 && d.Verdict == tester.WrongAnswer {
				d.Message += fmt.Sprintf(" That was in pass %d.", r.number)
			}
			return tester.Trial{Run: result, Check: d.Check}, err
		case d.Verdict != tester.Accepted:
			return tester.Trial{Run: result, Check: judgeError("The validator asked for another pass without accepting this one.")}, nil
		case r.number == r.pkg.Passes:
			return tester.Trial{Run: result, Check: judgeError("The validator asked for more than the %d passes that the problem allows.", r.pkg.Passes)}, nil
		}
		before, r.feedback = result, d.feedback()
		r.test.Input = inMemory(input)
	}
}

// batch lets the program finish, and then checks its output.
func (r *run) batch(ctx context.Context) (program.Result, decision, error) {
	if !r.test.Record && r.pkg.OutputFile == "" {
		return r.batchThroughFile(ctx)
	}
	result, err := r.output(ctx, r.subject, r.test, r.limits)
	if err == nil && r.test.Record && r.converses() {
		var input []byte
		input, err = tester.ReadAll(ctx, r.test.Input)
		r.record(tester.FromValidator, input)
		r.record(tester.FromProgram, result.Stdout)
	}
	if err != nil || !result.OK() {
		return result, decision{Check: tester.FailedRun(result, r.limits)}, err
	}
	if _, written := result.Files[r.pkg.OutputFile]; r.pkg.OutputFile != "" && !written {
		message := fmt.Sprintf("The program did not write %s. This problem takes the output from that file, not from standard output.", r.pkg.OutputFile)
		return result, decision{Check: tester.Check{Verdict: tester.WrongAnswer, Message: message}}, nil
	}
	d, err := r.check(ctx, r.pass, inMemory(result.Stdout))
	result.Files = nil
	return result, d, err
}

// batchThroughFile keeps the output out of memory, where each job could have one as
// large as the limit.
func (r *run) batchThroughFile(ctx context.Context) (program.Result, decision, error) {
	f, err := os.CreateTemp("", "archive-output-")
	if err != nil {
		return program.Result{}, decision{}, err
	}
	defer os.Remove(f.Name())
	defer f.Close()
	output := &spooled{file: f}
	result, err := r.feed(ctx, r.subject, r.test, program.Request{Stdout: output, Limits: r.limits})
	if err != nil || !result.OK() {
		return result, decision{Check: tester.FailedRun(result, r.limits)}, err
	}
	d, err := r.check(ctx, r.pass, output)
	return result, d, err
}

// output runs a program on a test's input. The result's Stdout is the output, also
// where the problem names files for the two.
func (p *Problem) output(ctx context.Context, subject *program.Program, test tester.Test, limits program.Limits) (program.Result, error) {
	request, name := program.Request{Limits: limits}, p.pkg.OutputFile
	if name == "" {
		return p.feed(ctx, subject, test, request)
	}
	// One byte more shows that the file is past the limit.
	request.Limits.Output, request.Limits.Files = limits.Output+1, 2*limits.Output
	request.Collect = []string{name}
	result, err := p.feed(ctx, subject, test, request)
	if result.Stdout = result.Files[name]; int64(len(result.Stdout)) > limits.Output {
		result.Status = program.OutputLimit
	}
	return result, err
}

// feed completes a request with the test's input, and runs it.
func (p *Problem) feed(ctx context.Context, subject *program.Program, test tester.Test, request program.Request) (program.Result, error) {
	request.Quick = test.Quick
	input, err := test.Input.Open(ctx)
	if err != nil {
		return program.Result{}, err
	}
	defer input.Close()
	if name := p.pkg.InputFile; name != "" {
		request.Files = []program.File{{Name: name, From: input}}
	} else {
		request.Stdin = input
	}
	return subject.Run(ctx, request)
}
