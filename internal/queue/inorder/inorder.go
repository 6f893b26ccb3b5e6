// Package inorder spreads work over goroutines and keeps its results in order.
package inorder

import "sync"

// Each calls work for every item, on up to jobs goroutines, and passes the
// results to emit in the order of the items, each as soon as those before it
// are out. Calls to emit never overlap. After an error from emit it starts no
// more work, and returns that error when the work under way has ended.
func Each[Item, Result any](jobs int, items []Item, work func(Item) Result, emit func(int, Result) error) error {
	var (
		mu             sync.Mutex
		taken, emitted int
		early          = map[int]Result{} // results that wait for a slower one
		err            error
	)
	worker := func() {
		mu.Lock()
		for err == nil && taken < len(items) {
			i := taken
			taken++
			mu.Unlock()
			result := work(items[i])
			mu.Lock()
			if i != emitted {
				early[i] = result
				continue
			}
			for ready := true; ready && err == nil; result, ready = early[emitted] {
				delete(early, emitted)
				err = emit(emitted, result)
				emitted++
			}
		}
		mu.Unlock()
	}

	var others sync.WaitGroup
	for range min(jobs, len(items)) - 1 {
		others.Go(worker)
	}
	worker()
	others.Wait()
	return err
}
