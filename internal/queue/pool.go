package queue

import (
	"context"
	"runtime"
	"sync"
	"time"
)

// How long a result that could not be stored waits, at first and at most.
const (
	firstPause   = 100 * time.Millisecond
	longestPause = 30 * time.Second
)

const poolName = "this server"

// SpareCores returns how many jobs can run and still leave a core for
// uploads. It is at least one.
func SpareCores() int { return max(1, runtime.GOMAXPROCS(0)-1) }

// A Pool is the [Queue] that runs jobs in this process.
type Pool[J Job, R any] struct {
	kind    Kind[J, R]
	size    int
	offered chan func(Inbox[R])
	running Running
}

// NewPool returns a pool that runs size jobs at once.
func NewPool[J Job, R any](kind Kind[J, R], size int) *Pool[J, R] {
	return &Pool[J, R]{kind: kind, size: size, offered: make(chan func(Inbox[R]))}
}

// Run implements [Queue].
func (p *Pool[J, R]) Run(ctx context.Context, inbox Inbox[R]) {
	var workers sync.WaitGroup
	for range p.size {
		workers.Go(func() {
			for {
				select {
				case work := <-p.offered:
					work(inbox)
				case <-ctx.Done():
					return
				}
			}
		})
	}
	workers.Wait()
}

// Offer implements [Queue]. It waits for free slots, and the jobs stop when ctx
// ends.
func (p *Pool[J, R]) Offer(ctx context.Context, jobs ...J) error {
	for _, job := range jobs {
		if err := p.start(ctx, job); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pool[J, R]) start(ctx context.Context, job J) error {
	ctx, ok := p.running.Add(ctx, job.ticket())
	if !ok {
		return nil
	}
	select {
	case p.offered <- func(inbox Inbox[R]) { p.work(ctx, job, inbox) }:
		return nil
	case <-ctx.Done():
		p.running.Stop(job.ticket())
		return ctx.Err()
	}
}

// work keeps its slot until the result is stored. On a full disk the pool
// therefore waits: it loses no result, and starts no more jobs.
func (p *Pool[J, R]) work(ctx context.Context, job J, inbox Inbox[R]) {
	defer p.running.Stop(job.ticket())
	progress := func(sofar R) { inbox.Progress(ctx, job.ticket(), poolName, sofar) }
	progress(*new(R))
	result, err := p.kind.Run(ctx, job, progress)
	if err != nil {
		return
	}
	for pause := firstPause; inbox.Finish(ctx, result) != nil; pause = min(2*pause, longestPause) {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// Withdraw implements [Queue].
func (p *Pool[J, R]) Withdraw(_ context.Context, t Ticket) error {
	p.running.Stop(t)
	return nil
}

// Status implements [Queue].
func (p *Pool[J, R]) Status() Status {
	return Status{Room: p.size, Local: true, Workers: []Worker{{Name: poolName, Jobs: p.size, Running: p.running.Tickets()}}}
}
