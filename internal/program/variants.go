package program

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
)

//go:embed support/unbuffered.h
var unbufferedSource []byte

// Sources returns the program's files as they were built, and nil for a command.
// A file may have been renamed to suit its compiler. The caller must not change them.
func (p *Program) Sources() []File {
	if p.build == nil {
		return nil
	}
	return p.build.files
}

// Edit returns the program with other text in one of its Sources, under the same
// runtimes. Python is not even checked, so that an edit costs almost nothing: a
// syntax error is a run that fails. Other languages may give a *CompileError.
func (p *Program) Edit(ctx context.Context, name string, text []byte) (*Program, error) {
	i := slices.IndexFunc(p.Sources(), func(f File) bool { return f.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("the program has no file %s", name)
	}
	b := *p.build
	b.files = slices.Clone(b.files)
	b.files[i].Data = text
	if b.language.id != "python" {
		return p.runner.buildWith(ctx, &b, b.language)
	}
	b.compile = nil
	b.setKey(p.runner.sandbox != nil)
	edited := &Program{runner: p.runner, build: &b, servers: p.servers}
	if name != b.main { // a fork server is sent only the main file
		edited.servers = new(forkServers)
	}
	for _, other := range p.alternatives {
		alternative, err := other.Edit(ctx, name, text)
		if err != nil {
			return nil, err
		}
		edited.alternatives = append(edited.alternatives, alternative)
	}
	return edited, nil
}

// WithVariable returns the same build of a source, run with one more environment variable.
func (p *Program) WithVariable(name, value string) *Program {
	b, l := *p.build, *p.build.language
	l.Env, b.language = append(slices.Clip(l.Env), name+"="+value), &l
	with := &Program{runner: p.runner, build: &b, servers: new(forkServers)}
	with.entry.Store(p.entry.Load())
	return with
}

// Unbuffered returns the program with its output sent as soon as it is printed.
// If that ends a deadlock, a flush is missing. It returns nil for a language in
// which programs make their own buffers, and for a command.
func (p *Program) Unbuffered(ctx context.Context) (*Program, error) {
	if p.build == nil {
		return nil, nil
	}
	b, l := *p.build, *p.build.language
	switch l.id {
	case "c", "cpp":
		name := "archive-unbuffered." + l.id
		b.files = append(slices.Clip(b.files), File{Name: name, Data: unbufferedSource})
		b.sources = append(slices.Clip(b.sources), name)
	case "python", "python2":
		l.Env = append(withoutVariables(l.Env, []string{"PYTHONUNBUFFERED"}), "PYTHONUNBUFFERED=1")
	default:
		return nil, nil
	}
	return p.runner.buildWith(ctx, &b, &l)
}
