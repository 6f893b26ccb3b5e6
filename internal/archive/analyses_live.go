package archive

import (
	"context"
	"errors"
	"maps"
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

// A rate counts events by the second, for the last minute.
type rate struct {
	total    int
	bySecond map[int64]int
}

func (r *rate) add(now time.Time) {
	if r.bySecond == nil {
		r.bySecond = map[int64]int{}
	}
	r.total++
	if r.bySecond[now.Unix()]++; r.bySecond[now.Unix()] == 1 {
		r.forget(now)
	}
}

func (r *rate) forget(now time.Time) {
	maps.DeleteFunc(r.bySecond, func(second int64, _ int) bool { return second <= now.Unix()-60 })
}

func (r *rate) lastMinute(now time.Time) (n int) {
	r.forget(now)
	for _, count := range r.bySecond {
		n += count
	}
	return n
}

// Searches is how all the archive's searches stand.
type Searches struct {
	Pending    int // with those that are running
	Ended      int // since the server started
	LastMinute int // of those
	Workers    []search.Worker
	Failed     []Analysis // the newest
	Trouble    string     // why the queue is not moving, if it is not
}

// Searches reports on the queue, the workers and the rate.
func (a *Archive) Searches(ctx context.Context) (s Searches, err error) {
	l := &a.searches
	l.locked(func() {
		s.Ended, s.LastMinute, s.Trouble = l.ended.total, l.ended.lastMinute(a.now()), l.trouble
		if l.queue == nil {
			s.Trouble = "this server runs no searches"
			return
		}
		status := l.queue.Status()
		if s.Workers = status.Workers; s.Trouble == "" {
			s.Trouble = status.Trouble
		}
	})
	var errs [2]error
	s.Pending, errs[0] = a.PendingSearches(ctx)
	s.Failed, errs[1] = a.db.FailedAnalyses(ctx, 20)
	return s, errors.Join(errs[:]...)
}
