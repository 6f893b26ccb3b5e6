package program

import (
	"context"
	"errors"
	"slices"
)

// buildRuntimes builds a source for its language's own runtime, and for the one
// that the language prefers. It is enough that one of them takes it.
func (r *Runner) buildRuntimes(ctx context.Context, b *build) (*Program, error) {
	own, err := r.buildWith(ctx, b, b.language)
	if len(b.language.Prefer) == 0 || err != nil && !isRefusal(err) {
		return own, err
	}
	var programs []*Program
	var missing string
	for _, id := range b.language.Prefer {
		runtime := r.byID(id)
		p, err := r.buildWith(ctx, b, b.language.runBy(runtime))
		switch {
		case err == nil:
			programs = append(programs, p)
		case errors.As(err, new(*MissingCompilerError)):
			missing = runtime.Runtime
		case !isRefusal(err):
			return nil, err
		}
	}
	if own != nil {
		programs = append(programs, own)
	}
	if len(programs) == 0 {
		return nil, err
	}
	for i, p := range programs {
		p.alternatives, p.missingRuntime = programs[i+1:], missing
	}
	return programs[0], nil
}

// isRefusal reports whether a build failed for want of a compiler that takes the source.
func isRefusal(err error) bool {
	return errors.As(err, new(*CompileError)) || errors.As(err, new(*MissingCompilerError))
}

// runBy returns the language with the commands of another runtime.
func (l language) runBy(runtime *language) *language {
	l.Runtime, l.Build, l.Run = runtime.Runtime, runtime.Build, runtime.Run
	return &l
}

// Runtime names what runs the program, such as "PyPy" or "CPython". It is empty
// for a language that has only one.
func (p *Program) Runtime() string {
	if p.build == nil {
		return ""
	}
	return p.build.language.Runtime
}

// Alternatives returns the same source under its language's other runtimes, to
// be tried in order on what this one cannot run, or runs too slowly.
func (p *Program) Alternatives() []*Program { return slices.Clone(p.alternatives) }

// Plain returns the source under its language's usual runtime, such as CPython,
// which starts sooner. It suits a validator or a generator.
func (p *Program) Plain() *Program {
	if len(p.alternatives) == 0 {
		return p
	}
	return p.alternatives[len(p.alternatives)-1]
}

// MissingRuntime names a faster runtime for the language, such as "PyPy", if
// there is one that is not installed.
func (p *Program) MissingRuntime() string { return p.missingRuntime }
