package packaged

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
)

// Build builds a program that is to be judged. Some packages include files with
// every such program: a header, say, and a main function that calls it.
func (p *Problem) Build(ctx context.Context, source program.Source) (*program.Program, error) {
	if code := p.languageOf(source.Files); code != "" && len(p.pkg.Languages) > 0 && !slices.Contains(p.pkg.Languages, code) {
		return nil, &program.CompileError{Output: fmt.Sprintf("This problem allows only these languages: %s.", strings.Join(p.pkg.Languages, ", "))}
	}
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
	source.Included = extra.Files
	// The format calls a driver main.py, which is started anyway. Olympiads call it this.
	if slices.ContainsFunc(extra.Files, func(f program.File) bool { return f.Name == "grader.py" }) {
		source.Main = "grader.py"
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
	for _, name := range []string{p.languageOf(source.Files), "default"} {
		if i := slices.IndexFunc(p.pkg.Included, func(set problem.Program) bool { return set.Name == name }); i >= 0 {
			return p.pkg.Included[i], true
		}
	}
	return problem.Program{}, false
}

// languageOf returns the format's code for the first language among the files, or "".
func (p *Problem) languageOf(files []program.File) string {
	for _, file := range files {
		if language, ok := p.runner.LanguageOf(file.Name); ok && language.ID == "python" {
			return "python3" // the one language that the format names differently
		} else if ok {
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
