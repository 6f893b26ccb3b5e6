package polygon

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// tools reads programs that are built with the package's headers, testlib.h among them.
func (r *reader) tools(ctx context.Context, sources []source, protocol problem.Protocol) (programs []problem.Program, _ error) {
	var resources []string
	for _, resource := range r.xml.Resources {
		resources = append(resources, resource.Path)
	}
	for _, s := range sources {
		program, err := r.Program(ctx, s.Path, resources)
		if err != nil {
			return nil, err
		}
		program.Protocol = protocol
		programs = append(programs, program)
	}
	return programs, nil
}

func (r *reader) readValidators(ctx context.Context) (err error) {
	if len(r.xml.Checkers) == 0 {
		return errs.Errorf(errs.Invalid, "problem.xml names no source of a checker")
	}
	if r.p.OutputValidators, err = r.tools(ctx, r.xml.Checkers, problem.Testlib); err != nil {
		return err
	}
	if r.p.InputValidators, err = r.tools(ctx, r.xml.Validators, problem.Testlib); err != nil {
		return err
	}
	interactors, err := r.tools(ctx, r.xml.Interactors, problem.Testlib)
	if len(interactors) > 0 {
		r.p.Interactor = &interactors[0]
	}
	return err
}

// addGenerator adds the program that a test's command names, and reports whether there is one.
func (r *reader) addGenerator(ctx context.Context, command []string) (bool, error) {
	i := slices.IndexFunc(r.xml.Executables, func(s source) bool {
		return strings.TrimSuffix(path.Base(s.Path), path.Ext(s.Path)) == strings.TrimSuffix(command[0], ".exe")
	})
	if i < 0 {
		return false, nil
	}
	command[0] = path.Base(r.xml.Executables[i].Path)
	if slices.ContainsFunc(r.p.TestGenerators, func(p problem.Program) bool { return p.Name == command[0] }) {
		return true, nil
	}
	generator, err := r.tools(ctx, r.xml.Executables[i:i+1], problem.ICPC)
	r.p.TestGenerators = append(r.p.TestGenerators, generator...)
	return true, err
}

// claimOf gives what a solution's tag claims. A tag such as do-not-run has no folder.
func claimOf(tag string) problem.JuryProgram {
	claim := func(folder string, required ...problem.Verdict) problem.JuryProgram {
		return problem.JuryProgram{Folder: folder, Permitted: append([]problem.Verdict{problem.AC}, required...), Required: required}
	}
	switch tag {
	case "main", "accepted":
		return claim("accepted")
	case "wrong-answer", "presentation-error":
		return claim("wrong_answer", problem.WA)
	case "time-limit-exceeded":
		return claim("time_limit_exceeded", problem.TLE)
	case "memory-limit-exceeded":
		return claim("run_time_error", problem.RTE)
	case "time-limit-exceeded-or-memory-limit-exceeded":
		return claim("brute_force", problem.TLE, problem.RTE)
	case "time-limit-exceeded-or-accepted":
		return problem.JuryProgram{Folder: "brute_force", Permitted: []problem.Verdict{problem.AC, problem.TLE}}
	case "rejected":
		return problem.JuryProgram{Folder: "rejected", Required: []problem.Verdict{problem.WA, problem.TLE, problem.RTE}}
	}
	return problem.JuryProgram{}
}

// readSolutions puts the main solution first, since the answers are its own.
func (r *reader) readSolutions(ctx context.Context) (err error) {
	for _, solution := range r.xml.Solutions {
		member := claimOf(solution.Tag)
		if member.Folder == "" || !r.IsFile(solution.Source.Path) {
			continue
		}
		if member.Program, err = r.Program(ctx, solution.Source.Path, nil); err != nil {
			return err
		}
		if solution.Source.Type == "python.2" || solution.Source.Type == "python.pypy2" {
			member.Language = "python2"
		}
		at := len(r.p.Jury)
		if solution.Tag == "main" {
			at = 0
		}
		r.p.Jury = slices.Insert(r.p.Jury, at, member)
	}
	return nil
}

// readGraders reads the files that are built with every solution in a language.
func (r *reader) readGraders(ctx context.Context) error {
	for _, resource := range r.xml.Resources {
		if !slices.ContainsFunc(resource.Assets, func(a asset) bool { return a.Name == "solution" }) {
			continue
		}
		grader, err := r.Program(ctx, resource.Path, nil)
		if err != nil {
			return err
		}
		for _, language := range languagesOf(resource.ForTypes) {
			i := slices.IndexFunc(r.p.Included, func(set problem.Program) bool { return set.Name == language })
			if i < 0 {
				i, r.p.Included = len(r.p.Included), append(r.p.Included, problem.Program{Name: language})
			}
			r.p.Included[i].Files = append(r.p.Included[i].Files, grader.Files...)
		}
	}
	return nil
}

var languageWord = regexp.MustCompile(`^[a-z]+`)

// languagesOf turns patterns such as "cpp.*;java8" into codes of languages. A
// file with none is a header.
func languagesOf(patterns string) (codes []string) {
	for pattern := range strings.SplitSeq(cmp.Or(patterns, "cpp"), ";") {
		code := cmp.Or(languageWord.FindString(strings.TrimSpace(pattern)), "default")
		if code == "python" {
			code = "python3"
		}
		codes = append(codes, code)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}
