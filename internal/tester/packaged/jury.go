package packaged

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// A jury answers new inputs with the package's accepted programs. The first
// member gives the answer, and the others confirm it.
type jury struct {
	problem *Problem
	members []*member
}

// A member is an accepted program, with its limit on one input.
type member struct {
	tester.Tester
	slowest time.Duration // of the tests that it was chosen by
}

// quickestFirst orders languages by how soon a program starts, which on small
// inputs is nearly all of its time.
var quickestFirst = []string{"c", "cpp", "rust", "go", "python", "python2", "javascript", "java", "kotlin"}

// chooseJury returns up to size of the accepted programs: those that build here
// and pass the given tests. A folder's name alone is not to be trusted.
func (p *Problem) chooseJury(ctx context.Context, size, jobs int, tests []tester.Test) (*jury, error) {
	j := &jury{problem: p}
	for waiting := p.acceptedPrograms(); len(waiting) > 0 && len(j.members) < size; {
		passed := make([]*member, min(size-len(j.members), len(waiting)))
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
		j.members = append(j.members, slices.DeleteFunc(passed, func(m *member) bool { return m == nil })...)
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

// examine returns the program as a member if it builds and passes the tests, or else nil.
func (j *jury) examine(ctx context.Context, candidate *lazyProgram, tests []tester.Test) (*member, error) {
	b, err := candidate.build(ctx)
	if err != nil || b.Program == nil {
		return nil, err
	}
	// It gets more time than in the contest, since this machine may be slower, and
	// only the answer is wanted.
	m := &member{Tester: tester.Tester{Problem: j.problem, Program: b.Program, TimeLimit: 2*j.problem.pkg.Limits.Time + time.Second}}
	for _, test := range tests {
		trial, err := m.Try(ctx, test)
		if err != nil || trial.Verdict != tester.Accepted {
			return nil, err
		}
		m.slowest = max(m.slowest, trial.Run.CPU)
	}
	return m, nil
}

// expectSmallerInputs stops the members soon after they have taken longer than on
// their tests. A jury program often hangs on an illegal input that no validator has
// refused, and a few of those would use up the time for shrinking.
func (j *jury) expectSmallerInputs() {
	for _, m := range j.members {
		m.TimeLimit = min(m.TimeLimit, briefLimit(m.slowest))
	}
}

// answer returns the first member's output, and whether it ended well.
func (j *jury) answer(ctx context.Context, input []byte) ([]byte, bool, error) {
	run, err := j.problem.output(ctx, j.members[0].Program, tester.Test{}.With(tester.Data{Input: input}), j.members[0].Limits())
	return run.Stdout, err == nil && run.OK(), err
}

// confirm reports whether the output validator accepts a test's answer, and the
// output of every other member.
func (j *jury) confirm(ctx context.Context, test tester.Test, data tester.Data) (bool, error) {
	if check, err := j.problem.Check(ctx, test.With(data), data.Answer); err != nil || check.Verdict != tester.Accepted {
		return false, err
	}
	for _, m := range j.members[1:] {
		if trial, err := m.Try(ctx, test.With(data)); err != nil || trial.Verdict != tester.Accepted {
			return false, err
		}
	}
	return true, nil
}
