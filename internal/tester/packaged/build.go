package packaged

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
)

// Build builds a program that is to be judged. Some packages include files with
// every such program: a header, say, and a main function that calls it.
func (p *Problem) Build(ctx context.Context, source program.Source) (*program.Program, error) {
	source.Files = slices.Clone(source.Files)
	included, _ := p.includedFor(source)
	for _, file := range included.Files {
		if err := p.makeRoom(ctx, source, file); err != nil {
			return nil, err
		}
	}
	return p.buildWithIncluded(ctx, source)
}

// buildWithIncluded lets an included file replace one of the same name, as the format says.
func (p *Problem) buildWithIncluded(ctx context.Context, source program.Source) (*program.Program, error) {
	included, ok := p.includedFor(source)
	if !ok {
		return p.runner.Build(ctx, source)
	}
	extra, err := p.readSource(ctx, included)
	if err != nil {
		return nil, err
	}
	source.Files = slices.Clone(source.Files)
	for _, file := range extra.Files {
		source.Files = slices.DeleteFunc(source.Files, func(f program.File) bool { return f.Name == file.Name })
		source.Files = append(source.Files, file)
		// The format calls a driver main.py, which is started anyway. Olympiads call it this.
		if file.Name == "grader.py" {
			source.Main = file.Name
		}
	}
	return p.runner.Build(ctx, source)
}

// makeRoom keeps an included file from replacing a person's file of the same name. A
// C or C++ source is renamed, since its name means nothing.
func (p *Problem) makeRoom(ctx context.Context, source program.Source, included problem.File) error {
	i := slices.IndexFunc(source.Files, func(f program.File) bool { return f.Name == included.Path })
	if i < 0 {
		return nil
	}
	if data, err := problem.ReadFile(ctx, p.files, included); err != nil || bytes.Equal(data, source.Files[i].Data) {
		return err
	}
	if language := p.languageOf(source.Files[i : i+1]); source.Name == included.Path && (language == "c" || language == "cpp") {
		source.Files[i].Name = "my_" + included.Path
		return nil
	}
	return &program.CompileError{Output: fmt.Sprintf("The problem adds its own %s to every program, and that would replace yours. "+
		"Save your code in a file with the name that the statement asks for, or remove your copy of the problem's file.", included.Path)}
}

// includedFor returns the files that the package has for a source's language.
func (p *Problem) includedFor(source program.Source) (problem.Program, bool) {
	code := p.languageOf(source.Files)
	if code == "python" {
		code = "python3" // the one language that the format names differently
	}
	for _, name := range []string{code, "default"} {
		if i := slices.IndexFunc(p.pkg.Included, func(set problem.Program) bool { return set.Name == name }); i >= 0 {
			return p.pkg.Included[i], true
		}
	}
	return problem.Program{}, false
}

// languageOf returns the ID of the first language among the files, or "".
func (p *Problem) languageOf(files []program.File) string {
	for _, file := range files {
		if language, ok := p.runner.LanguageOf(file.Name); ok {
			return language.ID
		}
	}
	return ""
}

func (p *Problem) readSource(ctx context.Context, from problem.Program) (program.Source, error) {
	source := program.Source{Name: from.Name, Packaged: true}
	for _, file := range from.Files {
		data, err := problem.ReadFile(ctx, p.files, file)
		if err != nil {
			return source, err
		}
		source.Files = append(source.Files, program.File{Name: file.Path, Data: data})
	}
	return source, nil
}

// A lazyProgram is one of the package's own programs.
type lazyProgram struct {
	name   string
	create func(context.Context) (*program.Program, error)
	result lazy[built]
}

// built is the outcome of building one of the package's programs.
type built struct {
	*program.Program // nil if it cannot be run here

	reason   string // why not, such as "it does not compile"
	compiler string // the compiler's words, if it does not compile
}

func (p *Problem) validatorProgram(validator problem.Program) *lazyProgram {
	return &lazyProgram{name: validator.Name, create: func(ctx context.Context) (*program.Program, error) {
		if language, ok := grammarLanguages[path.Ext(validator.Name)]; ok {
			return nil, &program.UsageError{Message: fmt.Sprintf("it is written in %s, which is not supported", language)}
		}
		source, err := p.readSource(ctx, validator)
		if err != nil {
			return nil, err
		}
		return p.runner.Build(ctx, source)
	}}
}

// grammarLanguages are the languages in which an input validator is a grammar,
// and not a program.
var grammarLanguages = map[string]string{".ctd": "Checktestdata", ".viva": "VIVA"}

func (p *Problem) juryProgram(member problem.JuryProgram) *lazyProgram {
	return &lazyProgram{name: member.Folder + "/" + member.Name, create: func(ctx context.Context) (*program.Program, error) {
		source, err := p.readSource(ctx, member.Program)
		if err != nil {
			return nil, err
		}
		source.Main = member.EntryPoint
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
