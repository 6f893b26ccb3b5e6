package archive

import (
	"slices"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// liveSearches is what is true of searches only while the server runs. The zero
// value is that of an archive that runs none.
type liveSearches struct {
	mu      sync.Mutex
	queue   search.Queue
	woken   chan struct{}
	out     map[search.Ticket]*outing // the jobs that the queue has
	ended   rate
	trouble string // why the last result could not be stored
}

// An outing is a job that was offered to the queue.
type outing struct {
	store.PendingAnalysis
	offered time.Time
	worker  string // who last said that they were running it
	best    puzzle.Finding
}

// wake tells the dispatcher, if there is one, that rows have changed.
func (l *liveSearches) wake() {
	l.mu.Lock()
	defer l.mu.Unlock()
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

// live adds to a stored search whether it is running, and its best so far.
func (l *liveSearches) live(a Analysis) Analysis {
	if a.State != Pending {
		return a
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if o := l.out[search.Ticket{Search: a.ID, Attempt: a.Attempt}]; o != nil && o.worker != "" && l.hasWorker(o.worker) {
		a.State, a.Finding = Running, o.best
	}
	return a
}

func (l *liveSearches) hasWorker(name string) bool {
	return slices.ContainsFunc(l.queue.Status().Workers, func(w search.Worker) bool { return w.Name == name })
}

// outings returns a copy of the jobs that the queue has.
func (l *liveSearches) outings() map[search.Ticket]outing {
	l.mu.Lock()
	defer l.mu.Unlock()
	out := make(map[search.Ticket]outing, len(l.out))
	for t, o := range l.out {
		out[t] = *o
	}
	return out
}

func (l *liveSearches) locked(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}
