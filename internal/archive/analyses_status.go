package archive

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/contestarchive/contest-archive/internal/search"
)

// Searches is how all the archive's searches stand.
type Searches struct {
	Pending    int
	Running    int // of those pending
	Ended      int // since the server started
	LastMinute int // of those ended
	Workers    []search.Worker
	Failed     []Analysis // the newest
	Trouble    string     // see [Archive.SearchTrouble]
}

// Searches reports on the queue, the workers and the rate.
func (a *Archive) Searches(ctx context.Context) (Searches, error) {
	const failuresShown = 20
	s := Searches{Trouble: a.SearchTrouble()}
	var failures [2]error
	s.Pending, failures[0] = a.PendingSearches(ctx)
	s.Failed, failures[1] = a.db.FailedAnalyses(ctx, failuresShown)
	l := &a.searches
	l.locked(func() {
		s.Ended, s.LastMinute = l.ended.total, l.ended.lastMinute(a.file.Now())
		if l.queue != nil {
			s.Workers = l.queue.Status().Workers
		}
	})
	for _, w := range s.Workers {
		// What a worker last said may be a moment old.
		s.Running = min(s.Running+len(w.Running), s.Pending)
	}
	return s, errors.Join(failures[:]...)
}

// SearchTrouble says why pending searches are not moving, if they are not.
func (a *Archive) SearchTrouble() string {
	l := &a.searches
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.queue == nil {
		return "searches are not being run"
	}
	if l.trouble != "" && len(l.out) > 0 { // or else the result that waited was cancelled
		return l.trouble
	}
	return l.queue.Status().Trouble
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
