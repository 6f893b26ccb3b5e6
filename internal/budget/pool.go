package budget

import "slices"

// A pool is one part of the budget. The budget's lock guards it.
type pool struct {
	size       int64
	maxWaiting int
	// inOrder lets no one pass the first waiter, which may need the whole pool.
	inOrder bool

	held  int64
	idle  int64 // the part of held whose work is waiting for more
	queue []*waiter
}

// A share is some bytes of a pool. The zero share is nothing.
type share struct {
	pool *pool
	size int64
}

// A waiter is work that waits for a larger share.
type waiter struct {
	work     *Work
	wants    share
	admitted chan struct{}
}

// enqueue puts work that holds part of the pool first, since its end frees that part.
func (p *pool) enqueue(w *waiter) {
	at := len(p.queue)
	if held := w.work.share; held.pool != nil {
		held.pool.idle += held.size
		if held.pool == p {
			at = 0
		}
	}
	p.queue = slices.Insert(p.queue, at, w)
}

// dequeue reports whether w was still waiting.
func (p *pool) dequeue(w *waiter) bool {
	i := slices.Index(p.queue, w)
	if i < 0 {
		return false
	}
	p.queue = slices.Delete(p.queue, i, i+1)
	if held := w.work.share; held.pool != nil {
		held.pool.idle -= held.size
	}
	return true
}

// admitNext lets one waiter in, and reports whether there was one that may go on.
func (p *pool) admitNext() bool {
	for _, w := range p.queue {
		if nothingRuns := p.held == p.idle; nothingRuns || p.fits(w) {
			p.dequeue(w)
			w.work.hold(w.wants)
			close(w.admitted)
			return true
		}
		if p.inOrder {
			break
		}
	}
	return false
}

func (p *pool) fits(w *waiter) bool {
	others := p.held
	if w.work.share.pool == p {
		others -= w.work.share.size
	}
	return others+w.wants.size <= p.size
}
