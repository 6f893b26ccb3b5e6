package program

import (
	"context"
	"errors"
)

// A CompileError means that the source is at fault.
type CompileError struct {
	Output string // the compiler's words, or the limit that the build passed
}

func (e *CompileError) Error() string { return "the program does not compile:\n" + e.Output }

// Build builds a source, or finds it in the cache. The error is a
// *CompileError, a *MissingCompilerError, a *UsageError, or our own failure.
func (r *Runner) Build(ctx context.Context, source Source) (*Program, error) {
	b, err := r.plan(source)
	if err != nil {
		return nil, err
	}
	p, err := r.buildRuntimes(ctx, b)
	if failed, ok := errors.AsType[*CompileError](err); ok && b.language.id == "python" && hasPython2(source.Files, true) {
		failed.Output += "\nNote: " + python2Advice + "."
	}
	return p, err
}

// buildWith builds a plan with the commands of a language.
func (r *Runner) buildWith(ctx context.Context, plan *build, l *language) (*Program, error) {
	b := *plan
	b.language = l
	var err error
	if b.compile, err = r.withTool(l, l.Build); err != nil {
		return nil, err
	}
	if b.run, err = r.withTool(l, l.Run); err != nil {
		return nil, err
	}
	b.compile = r.withStandard(ctx, b.compile)
	b.setKey(r.sandbox != nil)
	p := &Program{runner: r, build: &b, servers: new(forkServers)}
	if _, err := p.built(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

// built returns the program's entry in the cache. It builds the program if that is
// missing or damaged.
func (p *Program) built(ctx context.Context) (*entry, error) {
	if e := p.entry.Load(); e != nil && e.use() {
		return e, nil
	}
	unlock, err := p.runner.lock(ctx, p.build.key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	e := p.runner.cache.find(p.build.key)
	if e == nil {
		if e, err = p.runner.compile(ctx, p.build); err != nil {
			return nil, err
		}
	}
	p.entry.Store(e)
	return e, nil
}

// lock makes those who want the same build wait for the first to make it.
func (r *Runner) lock(ctx context.Context, key string) (unlock func(), err error) {
	mine := make(chan struct{})
	for {
		held, waits := r.building.LoadOrStore(key, mine)
		if !waits {
			return func() { r.building.Delete(key); close(mine) }, nil
		}
		other, _ := held.(chan struct{})
		select {
		case <-other:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
