package packaged

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// ErrNoReference is why a problem without an accepted program cannot make new tests.
var ErrNoReference = errs.Errorf(errs.Invalid, "the problem has no accepted program to serve as a reference, so nothing can answer a new input")

// references answer new inputs. The first gives the answer, and the others confirm it.
type references struct {
	problem *Problem
	testers []*tester.Tester // each with its limit on one input
}

// quickestFirst orders languages by how soon a program starts, which on small
// inputs is nearly all of its time.
var quickestFirst = []string{"c", "cpp", "rust", "go", "python", "python2", "javascript", "java", "kotlin"}

// chooseReferences returns up to size of the accepted programs: those that build here and pass
// the small tests, and the one to be shrunk. A folder's name alone is not to be trusted.
func (p *Problem) chooseReferences(ctx context.Context, size int, scope tester.Scope) (*references, error) {
	r, waiting := &references{problem: p}, p.acceptedPrograms()
	if len(waiting) == 0 {
		return nil, ErrNoReference
	}
	var firstFault string
	for len(waiting) > 0 && len(r.testers) < size {
		passed := make([]*tester.Tester, min(size-len(r.testers), len(waiting)))
		faults := make([]string, len(passed))
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(max(scope.Jobs, 1))
		for i, candidate := range waiting[:len(passed)] {
			group.Go(func() (err error) {
				passed[i], faults[i], err = p.checkReference(ctx, candidate, scope.Failure)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		waiting, firstFault = waiting[len(passed):], cmp.Or(firstFault, faults[0])
		r.testers = append(r.testers, slices.DeleteFunc(passed, func(m *tester.Tester) bool { return m == nil })...)
	}
	if len(r.testers) > 0 {
		return r, nil
	}
	if scope.Public { // the fault may quote a secret test, or the jury's code
		firstFault = "the problem has no accepted program that builds here and passes its tests"
	}
	return nil, errs.Errorf(errs.Invalid, "nothing can answer a new input: %s", firstFault)
}

// acceptedPrograms lists the jury's right programs, the quickest to start first.
func (p *Problem) acceptedPrograms() []*lazyProgram {
	var accepted []*lazyProgram
	rank := map[*lazyProgram]uint{}
	for _, member := range p.jury {
		if member.Accepted() {
			accepted = append(accepted, member.lazyProgram)
			language, _ := p.runner.LanguageOf(member.Name)
			rank[member.lazyProgram] = uint(slices.Index(quickestFirst, language.ID)) // unknown comes last
		}
	}
	slices.SortStableFunc(accepted, func(a, b *lazyProgram) int { return cmp.Compare(rank[a], rank[b]) })
	return accepted
}

// allowFullTime is for an input that may be larger than the references' tests.
func (r *references) allowFullTime() {
	for _, m := range r.testers {
		m.TimeLimit = r.problem.referenceTime()
	}
}

// answer returns the first reference's run.
func (r *references) answer(ctx context.Context, input []byte) (program.Result, error) {
	return r.problem.output(ctx, r.testers[0].Program, tester.Test{Quick: true}.With(tester.Data{Input: input}), r.testers[0].Limits())
}

// confirm reports whether every reference's output is accepted against a test's answer. That
// runs the first again, whose answer is worth nothing if it depends on chance.
func (r *references) confirm(ctx context.Context, test tester.Test, data tester.Data) (bool, error) {
	for _, m := range r.testers {
		if trial, err := m.Try(ctx, test.With(data)); err != nil || trial.Verdict != tester.Accepted {
			return false, err
		}
	}
	return true, nil
}
