package search

import (
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// How long a result that could not be stored waits, at first and at most.
const (
	firstPause   = 100 * time.Millisecond
	longestPause = 30 * time.Second
)

const poolName = "this server"

// SpareCores returns how many searches can run and still leave a core for
// uploads. It is at least one.
func SpareCores() int { return max(1, runtime.GOMAXPROCS(0)-1) }

// A Pool is the [Queue] that runs jobs in this process.
type Pool struct {
	problems puzzle.Problems
	size     int
	offered  chan func(Inbox)
	running  Running
}

// NewPool returns a pool that runs so many jobs at once.
func NewPool(problems puzzle.Problems, size int) *Pool {
	return &Pool{problems: problems, size: size, offered: make(chan func(Inbox))}
}

// Run implements [Queue].
func (p *Pool) Run(ctx context.Context, inbox Inbox) {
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

// Offer implements [Queue]. It waits for free places, and the jobs stop when ctx
// ends.
func (p *Pool) Offer(ctx context.Context, jobs ...Job) error {
	for _, job := range jobs {
		if err := p.start(ctx, job); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pool) start(ctx context.Context, job Job) error {
	ctx, ok := p.running.Add(ctx, job.Ticket)
	if !ok {
		return nil
	}
	select {
	case p.offered <- func(inbox Inbox) { p.work(ctx, job, inbox) }:
		return nil
	case <-ctx.Done():
		p.running.Stop(job.Ticket)
		return ctx.Err()
	}
}

// work keeps its place until the result is stored, so on a full disk the pool
// waits, and neither loses a finding nor makes more.
func (p *Pool) work(ctx context.Context, job Job, inbox Inbox) {
	defer p.running.Stop(job.Ticket)
	progress := func(best puzzle.Finding) { inbox.Progress(ctx, job.Ticket, poolName, best) }
	progress(puzzle.Finding{})
	result, err := Run(ctx, p.problems, job, progress)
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
func (p *Pool) Withdraw(_ context.Context, t Ticket) error {
	p.running.Stop(t)
	return nil
}

// Status implements [Queue].
func (p *Pool) Status() Status {
	return Status{Room: p.size, Local: true, Workers: []Worker{{Name: poolName, Jobs: p.size, Running: p.running.Tickets()}}}
}
