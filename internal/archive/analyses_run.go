package archive

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/store"
)

const (
	// lookEvery is how soon the dispatcher notices what it is not told of: an
	// erased board, a new worker, a broker that is back.
	lookEvery = 250 * time.Millisecond
	// offerEvery is how soon a job that the queue has lost is offered again.
	offerEvery = 5 * time.Second
)

// A dispatcher keeps a queue supplied with the first pending rows, and stores
// what comes back. The rest wait in SQLite, where an urgent one can overtake.
type dispatcher struct {
	*Archive
	queue   search.Queue
	limits  search.Limits
	log     *slog.Logger
	express *expressLane
}

// RunSearches runs the pending searches on a queue until ctx ends, and leaves
// those that are unfinished pending. Only one call may run at a time.
func (a *Archive) RunSearches(ctx context.Context, queue search.Queue, limits search.Limits, log *slog.Logger) {
	d := dispatcher{a, queue, limits, log, &expressLane{tried: map[int64]int64{}}}
	defer d.express.running.Wait()
	l, woken := &a.searches, make(chan struct{}, 1)
	l.locked(func() { l.queue, l.woken, l.out = queue, woken, map[search.Ticket]*outing{} })
	defer l.locked(func() { l.queue, l.woken, l.out = nil, nil, nil })
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { queue.Run(ctx, search.Inbox{Progress: d.progress, Finish: d.finish}) })

	look := time.NewTicker(lookEvery)
	defer look.Stop()
	for failing := false; ; {
		err := d.dispatch(ctx)
		if err == nil {
			err = d.overtake(ctx)
		}
		if err != nil && !failing && ctx.Err() == nil {
			log.WarnContext(ctx, "searches cannot start, and stay pending", "error", err)
		}
		failing = err != nil
		select {
		case <-woken:
		case <-look.C:
		case <-ctx.Done():
			return
		}
	}
}

// dispatch brings the queue into step with the rows. A job leaves the outings
// only after its result is stored, so one that is not among them at the start,
// and is pending after that, has no result.
func (d dispatcher) dispatch(ctx context.Context) error {
	kept, err := d.review(ctx)
	room := d.queue.Status().Room - len(kept)
	if err != nil || room <= 0 {
		return err
	}
	next, err := d.db.NextAnalyses(ctx, kept, room)
	if err != nil {
		return err
	}
	d.searches.locked(func() {
		for _, p := range next {
			d.searches.out[ticketOf(p)] = &outing{PendingAnalysis: p}
		}
	})
	return d.offer(ctx, next)
}

// review withdraws the jobs that are no longer wanted, offers again those that
// may be lost, and returns the ids of the searches that the queue still has.
func (d dispatcher) review(ctx context.Context) (kept []int64, err error) {
	out := d.searches.outings()
	if len(out) == 0 {
		return nil, nil
	}
	var ids []int64
	for t := range out {
		ids = append(ids, t.Search)
	}
	status := d.queue.Status()
	attempts, err := d.db.PendingAttempts(ctx, ids)
	if err != nil {
		return nil, err
	}
	var again []store.PendingAnalysis
	for t, o := range out {
		if attempts[t.Search] != t.Attempt {
			if err := d.queue.Withdraw(ctx, t); err != nil {
				return nil, err
			}
			d.searches.locked(func() { delete(d.searches.out, t) })
			continue
		}
		if time.Since(o.offered) > offerEvery && !status.Runs(t) {
			again = append(again, o.PendingAnalysis)
		}
		kept = append(kept, t.Search)
	}
	return kept, d.offer(ctx, again)
}

func (d dispatcher) offer(ctx context.Context, pending []store.PendingAnalysis) error {
	if len(pending) == 0 {
		return nil
	}
	jobs := make([]search.Job, len(pending))
	for i, p := range pending {
		jobs[i] = d.jobOf(p)
	}
	if err := d.queue.Offer(ctx, jobs...); err != nil {
		return err
	}
	d.searches.locked(func() {
		for _, job := range jobs {
			if o := d.searches.out[job.Ticket]; o != nil {
				o.offered = time.Now()
			}
		}
	})
	return nil
}

func (d dispatcher) jobOf(p store.PendingAnalysis) search.Job {
	return search.Job{Ticket: ticketOf(p), Problem: p.Board.Problem, Board: p.Board.Text, Game: p.Game, Limits: d.limits}
}

func ticketOf(p store.PendingAnalysis) search.Ticket {
	return search.Ticket{Search: p.ID, Attempt: p.Attempt}
}
