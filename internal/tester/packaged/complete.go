package packaged

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// maxMadeBytes bounds an input or an answer that is made.
const maxMadeBytes = 256 << 20

// completeTests makes the inputs and answers that the package lacks. Without a
// reference, a missing answer is empty.
func (p *Problem) completeTests(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	reference := slices.IndexFunc(p.pkg.Jury, problem.JuryProgram.Accepted)
	for i := range p.pkg.Tests {
		test := &p.pkg.Tests[i]
		group.Go(func() (err error) {
			if !test.Input.Exists() {
				test.Input, err = p.cache.file(fmt.Sprint(i, ".in"), func(w io.Writer) error { return p.makeInput(ctx, *test, w) })
			}
			if err == nil && !test.Answer.Exists() && reference >= 0 {
				test.Answer, err = p.cache.file(fmt.Sprint(i, ".ans"), func(w io.Writer) error { return p.makeAnswer(ctx, p.jury[reference].lazyProgram, *test, w) })
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	// The default limit on output follows the largest answer, which the reader did not know.
	made := slices.DeleteFunc(slices.Clone(p.pkg.Tests), func(test problem.Test) bool { return !strings.HasPrefix(test.Answer.Hash, madePrefix) })
	if len(made) > 0 {
		p.pkg.Limits.Output = max(p.pkg.Limits.Output, problem.DefaultLimits(made).Output)
	}
	return nil
}

func (p *Problem) makingLimits() program.Limits {
	return program.Limits{CPU: generousTime, Memory: max(p.pkg.Limits.Memory, p.pkg.Limits.ValidationMemory), Output: maxMadeBytes}
}

func (p *Problem) makeInput(ctx context.Context, test problem.Test, w io.Writer) error {
	i := slices.IndexFunc(p.testGenerators, func(l *lazyProgram) bool { return len(test.Command) > 0 && l.name == test.Command[0] })
	if i < 0 {
		return errs.Errorf(errs.Invalid, "the package has neither the input of %s nor a program that makes it", test.Name)
	}
	generator, err := p.testGenerators[i].mustBuild(ctx, "the input of "+test.Name)
	if err != nil {
		return err
	}
	run, err := generator.Run(ctx, program.Request{Args: test.Command[1:], Stdout: w, Limits: p.makingLimits()})
	if err == nil && !run.OK() {
		err = errs.Errorf(errs.Invalid, "the input of %s cannot be made: %s ends with %s", test.Name, strings.Join(test.Command, " "), run.Detail)
	}
	return err
}

func (p *Problem) makeAnswer(ctx context.Context, l *lazyProgram, from problem.Test, w io.Writer) error {
	reference, err := l.mustBuild(ctx, "the answer of "+from.Name)
	if err != nil {
		return err
	}
	run, d, err := p.answer(ctx, reference, p.testOf(from))
	for _, other := range reference.Alternatives() {
		if err == nil && !run.OK() {
			run, d, err = p.answer(ctx, other, p.testOf(from))
		}
	}
	switch {
	case err != nil:
		return err
	case d.Verdict != tester.Accepted:
		return errs.Errorf(errs.Invalid, "the answer of %s cannot be made with %s. %s", from.Name, l.name, d.Message)
	case !run.OK():
		return errs.Errorf(errs.Invalid, "the answer of %s cannot be made: %s ends with %s", from.Name, l.name, run.Detail)
	}
	_, err = w.Write(run.Stdout)
	return err
}

// answer gives, as Stdout, what a program prints or what the interactor makes of that.
func (p *Problem) answer(ctx context.Context, reference *program.Program, test tester.Test) (program.Result, decision, error) {
	if p.interactor == nil {
		run, err := p.output(ctx, reference, test, p.makingLimits())
		return run, decision{Check: tester.Check{Verdict: tester.Accepted}}, err
	}
	e, d, err := p.join(ctx, pass{test: test}, program.Party{Program: reference, Request: program.Request{Limits: p.makingLimits()}}, 0)
	e.Program.Stdout = d.files[outputFile]
	return e.Program, d, err
}

// mustBuild builds a program without which something cannot be made.
func (l *lazyProgram) mustBuild(ctx context.Context, what string) (*program.Program, error) {
	b, err := l.build(ctx)
	if err == nil && b.Program == nil {
		err = errs.Errorf(errs.Invalid, "%s cannot be made with %s: %s", what, l.name, b.whyNot())
	}
	return b.Program, err
}
