// Package budget is the one limit on the memory of work in flight.
//
// Before it builds anything large, work says how much it will hold, and waits
// until that much is free. The budget has three pools, so that small work never
// waits for large work, and neither waits for a download that may take an hour.
// Work that needs more than its whole pool runs there alone.
//
// Work often learns its size in steps: an upload knows its length first, and its
// boards only once it is read. So a context carries the work's share, and asking
// again raises that share. This cannot deadlock, because a pool whose holders
// are all waiting lets its first waiter in, whether or not it fits. A pool is
// therefore overdrawn by at most one running piece of work.
package budget

import (
	"context"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// Sizes of work, in bytes.
const (
	// Small is the most that work may hold and still pass larger work.
	Small = 8 << 20
	// Large is the size of the pool for larger work. Ask for it when the size
	// cannot be known.
	Large = 128 << 20

	smallPool = 32 << 20
	longPool  = 64 << 20
)

// ErrBusy refuses a request that has waited too long, or finds too many waiting.
var ErrBusy = errs.Errorf(errs.Unavailable, "the server is busy with other large work: try again in a moment")

// A Budget shares out memory. It is safe for concurrent use.
type Budget struct {
	mu                 sync.Mutex
	small, large, long pool
}

// New returns a budget with all of its memory free.
func New() *Budget {
	return &Budget{
		small: pool{size: smallPool, maxWaiting: 1024},
		large: pool{size: Large, maxWaiting: 128, inOrder: true},
		long:  pool{size: longPool, maxWaiting: 128},
	}
}

type workKey struct{ budget *Budget }

// Begin starts the work of a request, which holds nothing yet. The request waits
// for memory for at most maxWait in all, and then gets [ErrBusy]. Other work
// needs no Begin, and waits for as long as its context lasts.
func (b *Budget) Begin(ctx context.Context, maxWait time.Duration) (context.Context, *Work) {
	w := &Work{budget: b, isRequest: true, maxWait: maxWait}
	return context.WithValue(ctx, workKey{b}, w), w
}

// Acquire waits until the work of ctx may hold size bytes in all, counting what
// it has already. Whatever it calls meanwhile must be given the returned context,
// on one goroutine at a time. Release puts the share back to what it was.
func (b *Budget) Acquire(ctx context.Context, size int64) (_ context.Context, release func(), err error) {
	if size <= Small {
		return b.acquire(ctx, &b.small, size)
	}
	return b.acquire(ctx, &b.large, size)
}

// AcquireLong is [Budget.Acquire] for work that may take minutes, such as an export.
func (b *Budget) AcquireLong(ctx context.Context, size int64) (_ context.Context, release func(), err error) {
	return b.acquire(ctx, &b.long, size)
}

func (b *Budget) acquire(ctx context.Context, p *pool, size int64) (context.Context, func(), error) {
	w, ok := ctx.Value(workKey{b}).(*Work)
	if !ok {
		w = &Work{budget: b}
		ctx = context.WithValue(ctx, workKey{b}, w)
	}
	before, err := w.raise(ctx, share{p, size})
	if err != nil {
		return ctx, nil, err
	}
	return ctx, func() { w.lower(before) }, nil
}

// Usage returns the bytes that work holds, and how many pieces of work wait.
func (b *Budget) Usage() (held int64, waiting int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range b.pools() {
		held, waiting = held+p.held, waiting+len(p.queue)
	}
	return held, waiting
}

func (b *Budget) pools() [3]*pool { return [...]*pool{&b.small, &b.large, &b.long} }

// admit lets in every waiter that may go on. The caller holds the lock.
func (b *Budget) admit() {
	for again := true; again; { // a waiter that moves to one pool makes room in another
		again = false
		for _, p := range b.pools() {
			again = p.admitNext() || again
		}
	}
}
