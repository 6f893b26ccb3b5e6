package packaged

import (
	"context"
	"sync"
)

// A lazy holds a value that is made when it is first asked for. Unlike with
// [sync.OnceValues], an error is not kept: it may be that one caller's context
// ended, and the next should try again.
type lazy[T any] struct {
	mu    sync.Mutex
	value T
	made  bool
}

func (l *lazy[T]) get(ctx context.Context, create func(context.Context) (T, error)) (T, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var err error
	if !l.made {
		l.value, err = create(ctx)
		l.made = err == nil
	}
	return l.value, err
}
