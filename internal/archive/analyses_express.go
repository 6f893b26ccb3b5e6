package archive

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const (
	expressBytes = 2 << 10 // of a board's text: enough for a contest's largest
	expressTime  = 2 * time.Second
)

// An expressLane gives a small board that was asked for on its own one short try
// while the queue is full. It runs one search at a time. The row stays pending
// meanwhile, so a try that comes to nothing costs it no place in the queue.
type expressLane struct {
	tried   map[int64]int64 // attempts, by search; only the dispatcher's loop uses it
	busy    atomic.Bool
	running sync.WaitGroup
}

// overtake starts a search in the express lane, if the lane is free and a search
// that suits it was left out of the queue.
func (d dispatcher) overtake(ctx context.Context) error {
	lane := d.express
	if !d.queue.Status().Local || lane.busy.Load() {
		return nil
	}
	if len(lane.tried) > 0 {
		pending, err := d.db.PendingAttempts(ctx, slices.Collect(maps.Keys(lane.tried)))
		if err != nil {
			return err
		}
		maps.DeleteFunc(lane.tried, func(id, attempt int64) bool { return pending[id] != attempt })
	}
	except := slices.Collect(maps.Keys(lane.tried))
	out := d.searches.outings()
	if len(out) < d.queue.Status().Room {
		return nil
	}
	for t := range out {
		except = append(except, t.Search)
	}
	next, err := d.db.NewestSmallAnalyses(ctx, except, expressBytes, 1)
	if err != nil || len(next) == 0 {
		return err
	}
	lane.tried[next[0].ID] = next[0].Attempt
	lane.busy.Store(true)
	lane.running.Go(func() {
		defer d.searches.wake()
		defer lane.busy.Store(false)
		d.try(ctx, d.jobOf(next[0]))
	})
	return nil
}

// try stores a job's result only if it ends in time, when it is the one that the
// queue would have brought. One that cannot be stored is left to the queue too.
func (d dispatcher) try(ctx context.Context, job search.Job) {
	brief, cancel := context.WithTimeout(ctx, expressTime)
	defer cancel()
	result, err := search.Run(brief, d.Problems(), job, func(puzzle.Finding) {})
	if err != nil {
		return
	}
	if stored, _ := d.keep(ctx, result); stored {
		d.searches.locked(func() { d.searches.ended.add(d.file.Now()) })
	}
}
