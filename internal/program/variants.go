package program

import (
	"context"
	_ "embed"
	"slices"
)

//go:embed support/unbuffered.h
var unbufferedSource []byte

// Unbuffered returns the program with its output sent as soon as it is printed.
// If that ends a deadlock, a flush is missing. It returns nil for a language in
// which programs make their own buffers, and for a command.
func (p *Program) Unbuffered(ctx context.Context) (*Program, error) {
	if p.build == nil {
		return nil, nil
	}
	b := *p.build
	switch b.language.id {
	case "c", "cpp":
		name := "archive-unbuffered." + b.language.id
		b.files = append(slices.Clip(b.files), File{Name: name, Data: unbufferedSource})
		b.sources = append(slices.Clip(b.sources), name)
		b.setKey(p.runner.sandbox != nil)
	case "python", "python2":
		l := *b.language
		l.Env = append(withoutVariables(l.Env, []string{"PYTHONUNBUFFERED"}), "PYTHONUNBUFFERED=1")
		b.language = &l
	default:
		return nil, nil
	}
	if _, err := p.runner.compile(ctx, &b); err != nil {
		return nil, err
	}
	return &Program{runner: p.runner, build: &b}, nil
}
