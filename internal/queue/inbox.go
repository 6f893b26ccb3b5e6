package queue

import (
	"context"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// progress records who runs a job, and how far it has come. The job may not be
// held: its worker took it before a restart, or missed its withdrawal. It is then
// added, so that the next review keeps it or withdraws it.
func (d *Dispatcher[J, R]) progress(ctx context.Context, t Ticket, worker string, sofar R) {
	var h *Held[J, R]
	if d.locked(func() { h = d.held[t] }); h == nil {
		job, err := d.rows.Job(ctx, t)
		if err != nil && !errors.Is(err, errs.ErrNotFound) {
			return
		}
		h = &Held[J, R]{Job: job, offered: time.Now()}
		d.locked(func() { d.held[t] = h })
	}
	checker, checks := d.rows.(ProgressChecker[J, R])
	valid := !checks || checker.ValidProgress(h.Job, sofar)
	d.locked(func() {
		if h.worker = worker; valid {
			h.Progress = sofar
		}
	})
}

func (d *Dispatcher[J, R]) finish(ctx context.Context, r Result[R]) error {
	defer d.Wake()
	err := d.Store(ctx, r)
	if err == nil {
		d.locked(func() { delete(d.held, r.Ticket) })
	} else if ctx.Err() == nil {
		d.ifHeld(r.Ticket, func(h *Held[J, R]) { h.offered = time.Now() }) // it is not lost
		d.locked(func() {
			if d.trouble == "" {
				d.log.ErrorContext(ctx, "results of "+d.name+" cannot be stored, and wait", "error", err)
			}
			if d.trouble = "results cannot be stored; the server's log has the cause"; errs.KindOf(err) == errs.Full {
				d.trouble = "the server's disk is full, so results wait until there is room"
			}
		})
	}
	return err
}

// Store saves a result with [Rows.Store], and counts it. The queue's own results
// come here by themselves. Call it for a job that an [Overflow] has run.
func (d *Dispatcher[J, R]) Store(ctx context.Context, r Result[R]) error {
	stored, err := d.rows.Store(ctx, r)
	if stored {
		d.locked(func() {
			d.trouble = ""
			d.stored++
			d.lastMinute()[d.now().Unix()]++
		})
	}
	return err
}
