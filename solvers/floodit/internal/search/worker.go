package search

import (
	"sync"
	"sync/atomic"
)

// A worker is the memory that one goroutine needs for its share of a sweep.
type worker struct {
	batch
	links   [batchSize]link // of the lanes
	playing []lanes
	played  sheet // the batch after its detours
	outlook outlook
	sieve   sieve
}

// prepare readies w for a graph, in the memory that it has.
func (w *worker) prepare(g *graph) {
	w.reset(g)
	w.playing, w.played = zeroed(w.playing, len(g.palette)), zeroed(w.played, len(w.now))
}

// each calls task for every number below n, on as many workers as can each have
// least of them. Tasks must not depend on one another. How work is cut into
// tasks never depends on the workers, so neither does the game that is found.
func (s *sweep) each(n, least int, task func(w *worker, i int)) {
	helpers := min(s.jobs, n/least) - 1
	if helpers <= 0 {
		for i := range n {
			task(&s.worker, i)
		}
		return
	}
	var next atomic.Int64
	work := func(w *worker) {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			task(w, i)
		}
	}
	for len(s.helpers) < helpers {
		s.helpers = append(s.helpers, new(worker))
	}
	var working sync.WaitGroup
	for _, w := range s.helpers[:helpers] {
		if w.graph != s.graph {
			w.prepare(s.graph)
		}
		working.Go(func() { work(w) })
	}
	work(&s.worker)
	working.Wait()
}

// A span is the rows of a table from low up to high.
type span struct{ low, high int }

func (p span) len() int { return p.high - p.low }
