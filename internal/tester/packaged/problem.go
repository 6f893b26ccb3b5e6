// Package packaged tests programs on a problem that was read from files: an ICPC or
// Polygon package, or a plain folder.
//
// A [Problem] is a [tester.Problem] that judges with the package's tests and
// its output validator. It can also shrink a failure and hunt for one, for
// which it needs new inputs with right answers. The rules propose the
// inputs, the package's input validators say which are legal, and the jury's
// programs answer them. [Problem.Audit] checks the package itself.
//
// Every program of the package is built and run by the [program.Runner] that
// the caller gives, so a runner with a sandbox covers them all.
package packaged

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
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

	jury                                              []juryProgram
	outputValidators, inputValidators, testGenerators []*lazyProgram
	interactor, grader, generator                     *lazyProgram // nil if there is none

	cache  cache
	memory *semaphore.Weighted // see compareMemory
	// timed has the reports that the time limit was derived from, which an audit uses again.
	timed map[*lazyProgram]tester.Report

	rulesByScope sync.Map // see rulesIn
	allLegality  lazy[*legality]
}

var (
	_ tester.Builder  = (*Problem)(nil)
	_ tester.Grader   = (*Problem)(nil)
	_ tester.Timed    = (*Problem)(nil)
	_ tester.Preparer = (*Problem)(nil)
)

// Open returns the problem of a package. It runs nothing, unless the package lacks inputs
// or answers: those are made now, and kept in the runner's cache. An error of the kind
// errs.Invalid says why the package's programs cannot make one.
func Open(ctx context.Context, pkg *problem.Problem, files problem.Opener, runner *program.Runner) (*Problem, error) {
	c := openCache(runner.CacheDir(), pkg)
	p := &Problem{
		pkg: new(*pkg), files: withMade{files, c}, runner: runner, outputFlags: map[string][]string{},
		cache: c, memory: semaphore.NewWeighted(compareMemory),
	}
	p.pkg.Tests = slices.Clone(pkg.Tests)
	p.findPrograms()
	for _, test := range pkg.Tests {
		p.outputFlags[test.Name] = test.OutputFlags
	}
	if err := p.completeTests(ctx); err != nil {
		return nil, err
	}
	for _, test := range p.pkg.Tests {
		p.tests = append(p.tests, p.testOf(test))
	}
	p.bySize = slices.SortedStableFunc(slices.Values(p.pkg.Tests), func(a, b problem.Test) int {
		return cmp.Compare(a.Input.Size, b.Input.Size)
	})
	return p, nil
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

// validatorLimits are the limits of the input and output validators.
func (p *Problem) validatorLimits() program.Limits {
	return program.Limits{CPU: p.pkg.Limits.ValidationTime, Memory: p.pkg.Limits.ValidationMemory}
}
