package search

import (
	"runtime"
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

// eachSpan cuts so many rows into spans of a batch, and calls task for each.
func (s *sweep) eachSpan(rows int, task func(span)) {
	s.each((rows+batchSize-1)/batchSize, 4, func(_ *worker, i int) { task(span{i * batchSize, min(rows, (i+1)*batchSize)}) })
}

// A rowAllocator hands out rows to the tasks of [sweep.each], in the order of their numbers.
type rowAllocator struct {
	next atomic.Int64 // the task whose turn it is
	end  int          // of the rows taken so far
}

// take returns the first of n rows for a task. Every task must call it once.
// Tasks start in order and take about as long, so the wait is too short to sleep for.
func (t *rowAllocator) take(task, n int) (first int) {
	for t.next.Load() != int64(task) {
		runtime.Gosched()
	}
	first = t.end
	t.end += n
	t.next.Add(1)
	return first
}

// A span is the rows of a table from low up to high.
type span struct{ low, high int }

func (p span) len() int { return p.high - p.low }
