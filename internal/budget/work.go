package budget

import (
	"context"
	"time"
)

// A Work is one request or job, with its share of the budget.
type Work struct {
	budget    *Budget
	share     share // guarded by the budget's lock
	isRequest bool
	maxWait   time.Duration // what a request has left
}

// End gives back all that the work holds.
func (w *Work) End() { w.lower(share{}) }

// Holds reports whether the work has any memory, and whether others wait for the
// pool that it came from. It may be called from any goroutine.
func (w *Work) Holds() (memory, othersWait bool) {
	w.budget.mu.Lock()
	defer w.budget.mu.Unlock()
	p := w.share.pool
	return p != nil, p != nil && len(p.queue) > 0
}

// raise waits for a larger share, and returns the one from before.
func (w *Work) raise(ctx context.Context, wants share) (before share, err error) {
	b := w.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	before = w.share
	// Long work that has begun is never refused, since part of its reply may be out.
	refusable := w.isRequest && before.pool != &b.long
	if before.pool == &b.long {
		wants.pool = &b.long
	}
	p := wants.pool
	if wants.size = min(wants.size, p.size); wants.size <= before.size {
		return before, nil
	}

	me := &waiter{w, wants, make(chan struct{})}
	p.enqueue(me)
	b.admit()
	// Work that waits for a larger pool must leave room in the small one.
	crowded := len(p.queue) > p.maxWaiting || before.pool == &b.small && p != &b.small && b.small.idle > b.small.size/2
	switch {
	case w.share == wants:
		return before, nil
	case refusable && crowded:
		err = ErrBusy
	default:
		b.mu.Unlock()
		err = w.wait(ctx, me, refusable)
		b.mu.Lock()
	}
	if !p.dequeue(me) {
		return before, nil // it was admitted, if only at the last moment
	}
	b.admit() // those behind it may fit
	return before, err
}

func (w *Work) wait(ctx context.Context, me *waiter, refusable bool) error {
	var timeout <-chan time.Time
	if refusable {
		timeout = time.After(w.maxWait)
		defer func(start time.Time) { w.maxWait -= time.Since(start) }(time.Now())
	}
	select {
	case <-me.admitted:
		return nil
	case <-timeout:
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}

// lower goes back to an earlier share, without waiting.
func (w *Work) lower(to share) {
	w.budget.mu.Lock()
	defer w.budget.mu.Unlock()
	if to.size < w.share.size {
		w.hold(to)
		w.budget.admit()
	}
}

// hold replaces the work's share. The caller holds the budget's lock.
func (w *Work) hold(s share) {
	if w.share.pool != nil {
		w.share.pool.held -= w.share.size
	}
	if w.share = s; s.pool != nil {
		s.pool.held += s.size
	}
}
