package search

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const (
	expressBytes = 2 << 10 // of a board's text: enough for a contest's largest
	expressTime  = 2 * time.Second
)

// An expressLane runs one extra search while the pool is full. A small board that
// was asked for on its own gets one short run there. Its row stays pending, so if
// the run does not finish in time, the search keeps its place in the queue.
type expressLane struct {
	dispatcher *queue.Dispatcher[Job, puzzle.Finding]
	tried      map[int64]int64 // tries, by id; only the dispatcher's loop uses it
	busy       atomic.Bool
	running    sync.WaitGroup
}

// PoolFull starts a search in the express lane, if the lane is free.
func (r *rows) PoolFull(ctx context.Context, held []int64) error {
	lane := &r.express
	if lane.busy.Load() {
		return nil
	}
	pending, err := r.Tries(ctx, slices.Collect(maps.Keys(lane.tried)))
	if err != nil {
		return err
	}
	maps.DeleteFunc(lane.tried, func(id, try int64) bool { return pending[id] != try })
	next, err := r.db.NewestSmall(ctx, slices.AppendSeq(held, maps.Keys(lane.tried)), expressBytes, 1)
	if err != nil || len(next) == 0 {
		return err
	}
	job := r.jobOf(next[0])
	lane.tried[job.ID()] = job.Try()
	lane.busy.Store(true)
	lane.running.Go(func() {
		defer lane.dispatcher.Wake()
		defer lane.busy.Store(false)
		brief, cancel := context.WithTimeout(ctx, expressTime)
		defer cancel()
		if result, err := Kind(r.problems).Run(brief, job, func(puzzle.Finding) {}); err == nil {
			_ = lane.dispatcher.Store(ctx, result) // if this fails, the pool runs the search later
		}
	})
	return nil
}
