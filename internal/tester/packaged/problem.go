// Package packaged tests programs on a problem from an ICPC problem package.
//
// A [Problem] is a [tester.Problem] that judges with the package's tests and
// its output validator. It can also shrink a failure and hunt for one, for
// which it needs new inputs with right answers. Package shrink proposes the
// inputs, the package's input validators say which are legal, and the jury's
// programs answer them. [Problem.Audit] checks the package itself.
//
// Every program of the package is built and run by the [program.Runner] that
// the caller gives, so a runner with a sandbox covers them all.
package packaged

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
)

// A Problem is a packaged problem, ready for testing. It builds each of the
// package's programs when it is first needed, and is safe for concurrent use.
type Problem struct {
	pkg    *problem.Problem
	files  problem.Opener
	runner *program.Runner

	tests       []tester.Test
	bySize      []problem.Test
	outputFlags map[string][]string // by the test's name

	outputValidators, inputValidators, jury []*lazyProgram

	shape    lazy[*shrink.Shape]
	legality lazy[*legality]
}

var (
	_ tester.Builder   = (*Problem)(nil)
	_ tester.Shrinker  = (*Problem)(nil)
	_ tester.Generator = (*Problem)(nil)
)

// New returns the problem of a package. It reads no file and runs nothing.
func New(pkg *problem.Problem, files problem.Opener, runner *program.Runner) *Problem {
	p := &Problem{pkg: pkg, files: files, runner: runner, outputFlags: map[string][]string{}}
	for _, test := range pkg.Tests {
		p.outputFlags[test.Name] = test.OutputFlags
		p.tests = append(p.tests, p.testOf(test))
	}
	p.bySize = slices.SortedStableFunc(slices.Values(pkg.Tests), func(a, b problem.Test) int {
		return cmp.Compare(a.Input.Size, b.Input.Size)
	})
	for _, validator := range pkg.OutputValidators {
		p.outputValidators = append(p.outputValidators, p.validatorProgram(validator))
	}
	for _, validator := range pkg.InputValidators {
		p.inputValidators = append(p.inputValidators, p.validatorProgram(validator))
	}
	for _, member := range pkg.Jury {
		p.jury = append(p.jury, p.juryProgram(member))
	}
	return p
}

// Limits returns the package's limits.
func (p *Problem) Limits() program.Limits {
	return program.Limits{CPU: p.pkg.Limits.Time, Memory: p.pkg.Limits.Memory, Output: p.pkg.Limits.Output}
}

// Tests returns the package's tests, samples first.
func (p *Problem) Tests() []tester.Test { return p.tests }

func (p *Problem) testOf(test problem.Test) tester.Test {
	return tester.Test{Name: test.Name, Groups: test.Groups, Secret: test.Secret, Input: content{p.files, test.Input}, Answer: content{p.files, test.Answer}}
}

// content is a file of the package as [tester.Content].
type content struct {
	files problem.Opener
	file  problem.File
}

func (c content) Size() int64 { return c.file.Size }

func (c content) Open(ctx context.Context) (io.ReadCloser, error) { return c.files.Open(ctx, c.file) }

// validatorLimits are the limits of the input and output validators.
func (p *Problem) validatorLimits() program.Limits {
	return program.Limits{CPU: p.pkg.Limits.ValidationTime, Memory: p.pkg.Limits.ValidationMemory}
}
