package packaged

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
)

// A lazyProgram is one of the package's own programs.
type lazyProgram struct {
	name     string
	protocol problem.Protocol
	create   func(context.Context) (*program.Program, error)
	result   lazy[built]
}

// A juryProgram is one of the jury's solutions, right or wrong, with what the package says of it.
type juryProgram struct {
	*lazyProgram
	problem.JuryProgram
}

func programsOf(jury []juryProgram) (programs []*lazyProgram) {
	for _, member := range jury {
		programs = append(programs, member.lazyProgram)
	}
	return programs
}

// built is the outcome of building one of the package's programs.
type built struct {
	*program.Program // nil if it cannot be run here

	reason   string // why not, such as "it does not compile"
	compiler string // the compiler's words, if it does not compile
}

// firstError returns the compiler's first complaint, if there is one.
func (b built) firstError() string {
	lines := strings.Split(b.compiler, "\n")
	return excerpt(lines[max(0, slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "error") }))])
}

func (b built) whyNot() string { return strings.TrimSuffix(b.reason+": "+b.firstError(), ": ") }

// toolProgram is for any program of the package but the jury's solutions.
func (p *Problem) toolProgram(tool problem.Program) *lazyProgram {
	if path.Ext(tool.Name) == ".ctd" {
		tool.Protocol = problem.Testlib // which also accepts with 0
	}
	return &lazyProgram{name: tool.Name, protocol: tool.Protocol, create: func(ctx context.Context) (*program.Program, error) {
		source, err := p.readSource(ctx, tool)
		if err == nil {
			source, err = runnableGrammar(source)
		}
		if err != nil {
			return nil, err
		}
		built, err := p.runner.Build(ctx, source)
		if err != nil {
			return nil, err
		}
		return built.Plain(), nil
	}}
}

func (p *Problem) solution(member problem.JuryProgram) *lazyProgram {
	return &lazyProgram{name: member.Folder + "/" + member.Name, create: func(ctx context.Context) (*program.Program, error) {
		source, err := p.readSource(ctx, member.Program)
		if err != nil {
			return nil, err
		}
		if source.Main, source.Language = member.EntryPoint, member.Language; member.Language == "python3" {
			source.Language = "python"
		}
		return p.buildWithIncluded(ctx, source)
	}}
}

// build builds the program once. An error is our failure; if the program itself
// or a missing compiler is to blame, the result says so.
func (l *lazyProgram) build(ctx context.Context) (built, error) {
	return l.result.get(ctx, func(ctx context.Context) (built, error) {
		p, err := l.create(ctx)
		if failure, ok := errors.AsType[*program.CompileError](err); ok {
			return built{reason: "it does not compile", compiler: failure.Output}, nil
		}
		if missing, ok := errors.AsType[*program.MissingCompilerError](err); ok {
			return built{reason: fmt.Sprintf("it needs %s (%s), which is not installed", missing.Language, missing.Command)}, nil
		}
		if usage, ok := errors.AsType[*program.UsageError](err); ok {
			return built{reason: usage.Message}, nil
		}
		return built{Program: p}, err
	})
}

func (p *Problem) findPrograms() {
	for _, validator := range p.pkg.OutputValidators {
		p.outputValidators = append(p.outputValidators, p.toolProgram(validator))
	}
	for _, validator := range p.pkg.InputValidators {
		p.inputValidators = append(p.inputValidators, p.toolProgram(validator))
	}
	for _, generator := range p.pkg.TestGenerators {
		p.testGenerators = append(p.testGenerators, p.toolProgram(generator))
	}
	for _, member := range p.pkg.Jury {
		p.jury = append(p.jury, juryProgram{p.solution(member), member})
	}
	if p.pkg.Generator != nil {
		p.generator = p.toolProgram(*p.pkg.Generator)
	}
	if p.pkg.Interactor != nil {
		p.interactor = p.toolProgram(*p.pkg.Interactor)
	}
	if p.pkg.Points != nil && p.pkg.Points.Grader != nil {
		p.grader = p.toolProgram(*p.pkg.Points.Grader)
	}
}

// buildAll builds some programs and those that judge them, so that no compiler
// competes with a timed run.
func (p *Problem) buildAll(ctx context.Context, jobs int, programs []*lazyProgram) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(jobs, 1))
	for _, l := range slices.Concat(p.outputValidators, []*lazyProgram{p.interactor}, programs) {
		if l != nil {
			group.Go(func() error { _, err := l.build(ctx); return err })
		}
	}
	return group.Wait()
}
