package shrink

import (
	"context"
	"hash/maphash"
	"iter"
	"sync"
)

// trials checks candidates in parallel, and remembers those that were rejected.
type trials struct {
	check   Check
	workers int
	stop    context.CancelFunc // ends the shrinking after an error
	seed    maphash.Seed

	mu       sync.Mutex
	rejected map[uint64]bool
	checks   int
	err      error
}

func newTrials(check Check, workers int, stop context.CancelFunc) *trials {
	return &trials{check: check, workers: workers, stop: stop, seed: maphash.MakeSeed(), rejected: map[uint64]bool{}}
}

// first returns the first candidate after skip edits that is simpler and passes
// the check, with its position, or else none. It runs ahead on the guess that a
// check will say no. When one says yes, later checks are cancelled and earlier
// ones are awaited, so the answer is the one that a single worker would give.
func (t *trials) first(ctx context.Context, edits iter.Seq[edit], skip int, simpler func(string) bool) (string, int) {
	var (
		workers sync.WaitGroup
		slots   = make(chan struct{}, t.workers)
		running = map[int]context.CancelFunc{}
		found   string
		foundAt = none
	)
	position := -1
	for e := range edits {
		if position++; position < skip {
			continue
		}
		slots <- struct{}{}
		t.mu.Lock()
		if foundAt != none || ctx.Err() != nil {
			t.mu.Unlock()
			break
		}
		at := position
		checkCtx, cancel := context.WithCancel(ctx)
		running[at] = cancel
		t.mu.Unlock()
		workers.Go(func() {
			defer func() { cancel(); <-slots }()
			candidate := e()
			passed := candidate != nil && simpler(string(candidate)) && t.try(checkCtx, candidate)
			t.mu.Lock()
			defer t.mu.Unlock()
			delete(running, at)
			if passed && (foundAt == none || at < foundAt) {
				found, foundAt = string(candidate), at
				for other, cancel := range running {
					if other > at {
						cancel()
					}
				}
			}
		})
	}
	workers.Wait()
	return found, foundAt
}

// try checks a candidate, unless it was rejected before.
func (t *trials) try(ctx context.Context, candidate []byte) bool {
	key := maphash.Bytes(t.seed, candidate)
	t.mu.Lock()
	known := t.rejected[key]
	t.mu.Unlock()
	if known {
		return false
	}
	passed, err := t.check(ctx, candidate)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.checks++
	switch {
	case ctx.Err() != nil: // a check that was cut short says nothing
		return false
	case err != nil:
		t.err = err
		t.stop()
		return false
	case !passed:
		t.rejected[key] = true
	}
	return passed
}
