package packaged

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// A jury answers new inputs with the package's accepted programs. The first
// member gives the answer, and the others confirm it.
type jury struct {
	problem *Problem
	members []*program.Program
}

// quickestFirst orders languages by how soon a program starts, which on small
// inputs is nearly all of its time.
var quickestFirst = []string{"c", "cpp", "rust", "go", "python", "python2", "javascript", "java", "kotlin"}

// chooseJury returns up to size of the accepted programs: those that build here
// and pass the given tests. A folder's name alone is not to be trusted.
func (p *Problem) chooseJury(ctx context.Context, size, jobs int, tests []tester.Test) (*jury, error) {
	j := &jury{problem: p}
	for waiting := p.acceptedPrograms(); len(waiting) > 0 && len(j.members) < size; {
		passed := make([]*program.Program, min(size-len(j.members), len(waiting)))
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(jobs)
		for i, candidate := range waiting[:len(passed)] {
			group.Go(func() (err error) {
				passed[i], err = j.examine(ctx, candidate, tests)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		waiting = waiting[len(passed):]
		j.members = append(j.members, slices.DeleteFunc(passed, func(member *program.Program) bool { return member == nil })...)
	}
	if len(j.members) == 0 {
		return nil, errs.Errorf(errs.Invalid, "the package has no accepted program that builds here and passes its tests, so nothing can answer a new input")
	}
	return j, nil
}

// acceptedPrograms lists the jury's right programs, the quickest to start first.
func (p *Problem) acceptedPrograms() []*lazyProgram {
	var accepted []*lazyProgram
	rank := map[*lazyProgram]uint{}
	for i, member := range p.pkg.Jury {
		if member.Accepted() {
			accepted = append(accepted, p.jury[i])
			language, _ := p.runner.LanguageOf(member.Name)
			rank[p.jury[i]] = uint(slices.Index(quickestFirst, language.ID)) // unknown comes last
		}
	}
	slices.SortStableFunc(accepted, func(a, b *lazyProgram) int { return cmp.Compare(rank[a], rank[b]) })
	return accepted
}

// examine returns the program if it builds and passes the tests, or else nil.
func (j *jury) examine(ctx context.Context, candidate *lazyProgram, tests []tester.Test) (*program.Program, error) {
	b, err := candidate.build(ctx)
	if err != nil || b.Program == nil {
		return nil, err
	}
	for _, test := range tests {
		if passes, err := j.passes(ctx, b.Program, test); err != nil || !passes {
			return nil, err
		}
	}
	return b.Program, nil
}

// testerOf gives a member more time than the contest did, since this machine
// may be slower, and it is only the answer that is wanted.
func (j *jury) testerOf(member *program.Program) tester.Tester {
	return tester.Tester{Problem: j.problem, Program: member, TimeLimit: 2*j.problem.pkg.Limits.Time + time.Second}
}

func (j *jury) passes(ctx context.Context, member *program.Program, test tester.Test) (bool, error) {
	trial, err := j.testerOf(member).Try(ctx, test)
	return err == nil && trial.Verdict == tester.Accepted, err
}

// answer returns the first member's output, and whether it ended well.
func (j *jury) answer(ctx context.Context, input []byte) ([]byte, bool, error) {
	run, err := j.members[0].Run(ctx, program.Request{Stdin: input, Limits: j.testerOf(j.members[0]).Limits()})
	return run.Stdout, err == nil && run.OK(), err
}

// confirm reports whether the output validator accepts a test's answer, and the
// output of every other member.
func (j *jury) confirm(ctx context.Context, test tester.Test, data tester.Data) (bool, error) {
	if check, err := j.problem.Check(ctx, test, data, data.Answer); err != nil || check.Verdict != tester.Accepted {
		return false, err
	}
	for _, member := range j.members[1:] {
		if passes, err := j.passes(ctx, member, test.With(data)); err != nil || !passes {
			return false, err
		}
	}
	return true, nil
}
