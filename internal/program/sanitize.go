package program

import (
	"context"
	"time"
)

// WithSanitizers returns the program built with the address and undefined-behaviour
// sanitizers. Its runs get room for their cost, and fail with a report on standard error.
// The program is nil if the language or the compiler has none.
func (p *Program) WithSanitizers(ctx context.Context) (*Program, error) {
	if p.build == nil || len(p.build.language.Sanitize) == 0 {
		return nil, nil
	}
	b, l := *p.build, *p.build.language
	b.sanitized, l.Build = true, l.Sanitize
	sanitized, err := p.runner.buildWith(ctx, &b, &l)
	if isRefusal(err) {
		return nil, nil
	}
	return sanitized, err
}

func (p *Program) runSanitized(ctx context.Context, request Request) (Result, error) {
	limits := request.Limits.withDefaults()
	// A smaller stack shows endless recursion before the memory runs out.
	stack := min(limits.Memory, 256<<20)
	limits.CPU, limits.Wall, limits.Memory = 3*limits.CPU+300*time.Millisecond, 0, 2*limits.Memory+512<<20
	return p.run(ctx, request, job{
		limits: limits.withDefaults(), stack: stack, excerpt: 64 << 10,
		env: []string{"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:color=never", "UBSAN_OPTIONS=print_stacktrace=1:color=never"},
	})
}
