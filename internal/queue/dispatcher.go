package queue

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

const (
	// pollEvery is how soon the dispatcher notices what it is not told of: an
	// erased row, a new worker, a broker that is back.
	pollEvery = 250 * time.Millisecond
	// offerEvery is how soon a job that the queue has lost is offered again.
	offerEvery = 5 * time.Second
)

// Rows are the table in which a feature keeps its jobs.
type Rows[J Job, R any] interface {
	// Next returns up to limit pending jobs in the order that they should run,
	// leaving out some ids.
	Next(ctx context.Context, except []int64, limit int) ([]J, error)
	// Job returns a ticket's job, or errs.ErrNotFound if that try is not pending.
	Job(ctx context.Context, t Ticket) (J, error)
	// Tries returns, by id, the current try of each of these rows that is pending.
	Tries(ctx context.Context, ids []int64) (map[int64]int64, error)
	// Store saves a result if its try is still pending, and reports whether it was.
	Store(ctx context.Context, r Result[R]) (stored bool, err error)
}

// A ProgressChecker is [Rows] that do not take a worker's progress on trust.
type ProgressChecker[J Job, R any] interface {
	// ValidProgress reports whether what a worker has found so far may be shown.
	ValidProgress(job J, sofar R) bool
}

// An Overflow is [Rows] that can run an urgent job some other way.
type Overflow interface {
	// PoolFull is called again and again while a [Pool] has no free slot, with
	// the ids that it holds.
	PoolFull(ctx context.Context, held []int64) error
}

// A Dispatcher keeps a queue supplied with the first pending rows, and stores the
// results. The other rows wait in the table, where an urgent one can overtake
// them. It is safe for concurrent use.
type Dispatcher[J Job, R any] struct {
	name  string
	now   func() time.Time
	woken chan struct{}

	mu       sync.Mutex
	queue    Queue[J, R] // nil except during Run, which alone sets these three
	rows     Rows[J, R]
	log      *slog.Logger
	held     map[Ticket]*Held[J, R]
	trouble  string // why the last result could not be stored
	stored   int
	bySecond map[int64]int // results stored in the last minute
}

// NewDispatcher returns a dispatcher whose messages call its jobs by a plural name.
func NewDispatcher[J Job, R any](name string, now func() time.Time) *Dispatcher[J, R] {
	return &Dispatcher[J, R]{name: name, now: now, woken: make(chan struct{}, 1), held: map[Ticket]*Held[J, R]{}, bySecond: map[int64]int{}}
}

// Wake says that rows have changed.
func (d *Dispatcher[J, R]) Wake() {
	select {
	case d.woken <- struct{}{}:
	default:
	}
}

// Run runs the pending rows on a queue until ctx ends, and leaves those that are
// unfinished pending. Only one call may run at a time.
func (d *Dispatcher[J, R]) Run(ctx context.Context, rows Rows[J, R], queue Queue[J, R], log *slog.Logger) {
	d.locked(func() { d.queue, d.rows, d.log = queue, rows, log })
	defer d.locked(func() { d.queue = nil; clear(d.held) })
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { queue.Run(ctx, Inbox[R]{Progress: d.progress, Finish: d.finish}) })

	for poll, failing := time.Tick(pollEvery), false; ctx.Err() == nil; {
		err := d.dispatch(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			log.WarnContext(ctx, d.name+" cannot start, and stay pending", "error", err)
		}
		failing = err != nil
		select {
		case <-d.woken:
		case <-poll:
		case <-ctx.Done():
		}
	}
}

// dispatch makes the queue match the rows. It never offers a finished job: a job
// stays held until its result is stored, and the held jobs are read before the rows.
func (d *Dispatcher[J, R]) dispatch(ctx context.Context) error {
	status := d.queue.Status()
	ids, err := d.review(ctx, status)
	if err == nil && len(ids) < status.Room {
		var next []J
		if next, err = d.rows.Next(ctx, ids, status.Room-len(ids)); err != nil {
			return err
		}
		for _, job := range next {
			d.locked(func() { d.held[job.ticket()] = &Held[J, R]{Job: job} })
			ids = append(ids, job.ticket().ID())
		}
		err = d.offer(ctx, next)
	}
	if overflow, ok := d.rows.(Overflow); ok && err == nil && status.Local && len(ids) >= status.Room {
		return overflow.PoolFull(ctx, ids)
	}
	return err
}

// review withdraws the jobs that are no longer pending, offers again those that
// may be lost, and returns the ids of the jobs that the queue still holds.
func (d *Dispatcher[J, R]) review(ctx context.Context, status Status) (kept []int64, err error) {
	held := d.snapshot()
	if len(held) == 0 {
		return nil, nil
	}
	var ids []int64
	for t := range held {
		ids = append(ids, t.ID())
	}
	tries, err := d.rows.Tries(ctx, ids)
	if err != nil {
		return nil, err
	}
	var again []J
	for t, h := range held {
		if try, pending := tries[t.ID()]; !pending || try != t.Try() {
			if err := d.queue.Withdraw(ctx, t); err != nil {
				return nil, err
			}
			d.locked(func() { delete(d.held, t) })
			continue
		}
		if time.Since(h.offered) > offerEvery && !status.Runs(t) {
			again = append(again, h.Job)
		}
		kept = append(kept, t.ID())
	}
	return kept, d.offer(ctx, again)
}

func (d *Dispatcher[J, R]) offer(ctx context.Context, jobs []J) error {
	if len(jobs) == 0 {
		return nil
	}
	if err := d.queue.Offer(ctx, jobs...); err != nil {
		return err
	}
	for _, job := range jobs {
		d.ifHeld(job.ticket(), func(h *Held[J, R]) { h.offered = time.Now() })
	}
	return nil
}
