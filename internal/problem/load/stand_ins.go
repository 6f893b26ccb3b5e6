package load

import (
	"context"
	"errors"
	"io"
	"path"
	"path/filepath"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/plain"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// StandIns take the place of the files of a plain folder. Each is a path, or empty.
type StandIns struct {
	// Tests is a folder or a zip. They are the person's own, so none is secret.
	Tests                                           string
	Reference, Generator, Checker, Validator, Rules string
	Tolerance                                       float64
}

// Apply puts the stand-ins in the place of what a problem has. The new Opener
// gives their files and the problem's, until the Closer is closed.
func (s StandIns) Apply(ctx context.Context, p *problem.Problem, files problem.Opener) (problem.Opener, io.Closer, error) {
	source, all := new(Source), newOverlay()
	all.Openers = append(all.Openers, files)
	if err := s.apply(ctx, p, all, source); err != nil {
		return nil, nil, errors.Join(err, source.Close())
	}
	return all, source, nil
}

func (s StandIns) apply(ctx context.Context, p *problem.Problem, files *overlay, source *Source) (err error) {
	if s.Tests != "" {
		tests, err := source.replaceTests(ctx, p, s.Tests)
		if err != nil {
			return err
		}
		files.Openers = append(files.Openers, tests)
	}
	// program reads one, if it is given. The first failure is kept in err.
	program := func(name string, protocol problem.Protocol) []problem.Program {
		if name == "" || err != nil {
			return nil
		}
		read := problem.Program{Name: filepath.Base(name), Protocol: protocol}
		read.Files, err = files.readSource(name)
		return []problem.Program{read}
	}
	for _, reference := range program(s.Reference, problem.ICPC) {
		p.Jury = []problem.JuryProgram{plain.BruteForce(reference)}
	}
	for _, generator := range program(s.Generator, problem.ICPC) {
		p.Generator = &generator
	}
	if checker := program(s.Checker, problem.Testlib); checker != nil {
		p.OutputValidators = checker
	}
	if validator := program(s.Validator, problem.Testlib); validator != nil {
		p.InputValidators = validator
	}
	if s.Rules != "" && err == nil {
		p.Rules, err = files.read(s.Rules, charset.Decode)
		p.Rules.Path = s.Rules // a mistake in it is reported by this name
	}
	if s.Tolerance != 0 && err == nil {
		err = p.SetTolerance(s.Tolerance)
	}
	return err
}

// replaceTests gives a problem the tests of a folder or zip, checked as its own were.
func (s *Source) replaceTests(ctx context.Context, p *problem.Problem, name string) (*tree.Tree, error) {
	fsys, base, err := s.mount(name, name)
	if err != nil {
		return nil, err
	}
	files, err := tree.New(ctx, fsys, base)
	var found problem.Problem
	if err == nil {
		err = plain.ReadTests(ctx, files, &found)
	}
	if err != nil {
		return nil, errs.Errorf(errs.KindOf(err), "%s: %w", name, err)
	}
	if len(found.Tests) == 0 {
		return nil, errs.Errorf(errs.Invalid, "%s has no tests: %s", name, nameTests)
	}
	group := problem.Group{Name: "sample", OutputFlags: p.OutputFlags()}
	p.Tests, p.Samples, p.Groups, p.Scoring, p.Points = found.Tests, found.Samples, []problem.Group{group}, false, nil
	for i := range p.Tests {
		p.Tests[i].Name = path.Join(filepath.ToSlash(name), p.Tests[i].Input.Path) // so that the person can open it
		p.Tests[i].Groups, p.Tests[i].OutputFlags, p.Tests[i].Secret = []string{group.Name}, group.OutputFlags, false
	}
	p.Limits.Output = max(p.Limits.Output, problem.DefaultLimits(p.Tests).Output)
	return files, nil
}
