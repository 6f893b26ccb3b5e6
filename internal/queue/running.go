package queue

import (
	"context"
	"maps"
	"slices"
	"sync"
)

// Running is the set of jobs that a process is running, with a way to stop
// each. The zero value is empty, and it is safe for concurrent use.
type Running struct {
	mu    sync.Mutex
	stops map[Ticket]context.CancelFunc
}

// Add returns the context to run a job with, or false if the job is in the set
// already.
func (r *Running) Add(ctx context.Context, t Ticket) (context.Context, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stops[t] != nil {
		return nil, false
	}
	if r.stops == nil {
		r.stops = map[Ticket]context.CancelFunc{}
	}
	ctx, r.stops[t] = context.WithCancel(ctx)
	return ctx, true
}

// Stop ends a job's context and removes it, if it is in the set.
func (r *Running) Stop(t Ticket) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if stop := r.stops[t]; stop != nil {
		stop()
		delete(r.stops, t)
	}
}

// Tickets lists the set, in no order.
func (r *Running) Tickets() []Ticket {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.AppendSeq([]Ticket{}, maps.Keys(r.stops))
}
