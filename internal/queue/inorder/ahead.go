package inorder

import (
	"context"
	"iter"
	"sync"
)

// Ahead calls work for each item, and then settle with the results in order, until
// settle returns false, work fails or ctx ends. Up to so many workers run ahead, on
// the guess that settle will want more. What they started is cancelled if it does not.
func Ahead[Item, Result any](ctx context.Context, workers int, items iter.Seq[Item],
	work func(context.Context, Item) (Result, error), settle func(Item, Result) bool,
) (err error) {
	type job struct {
		item   Item
		result Result
		err    error
		done   chan struct{}
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var started []*job
	settleOldest := func() bool {
		j := started[0]
		started[0], started = nil, started[1:]
		<-j.done
		if err = ctx.Err(); err == nil { // work that was cut short says nothing
			err = j.err
		}
		return err == nil && settle(j.item, j.result)
	}
	for item := range items {
		j := &job{item: item, done: make(chan struct{})}
		running.Go(func() {
			defer close(j.done)
			j.result, j.err = work(ctx, item)
		})
		if started = append(started, j); len(started) >= workers && !settleOldest() {
			return err
		}
	}
	for len(started) > 0 {
		if !settleOldest() {
			return err
		}
	}
	return ctx.Err()
}
