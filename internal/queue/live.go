package queue

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// A Held job has been offered to the queue, and has no result yet.
type Held[J Job, R any] struct {
	Job      J
	Progress R // the last that was valid

	offered time.Time
	worker  string // who last said that they were running it
}

// Progress returns what a job has found so far, and whether it is running.
func (d *Dispatcher[J, R]) Progress(t Ticket) (sofar R, running bool) {
	d.ifHeld(t, func(h *Held[J, R]) {
		if h.worker != "" && slices.ContainsFunc(d.queue.Status().Workers, func(w Worker) bool { return w.Name == h.worker }) {
			sofar, running = h.Progress, true
		}
	})
	return sofar, running
}

// Running returns the jobs that are running, in the order of their tries.
func (d *Dispatcher[J, R]) Running() (running []Held[J, R]) {
	held := d.snapshot()
	byTry := func(a, b Ticket) int { return cmp.Or(cmp.Compare(a.Try(), b.Try()), cmp.Compare(a.ID(), b.ID())) }
	for _, t := range slices.SortedFunc(maps.Keys(held), byTry) {
		if _, ok := d.Progress(t); ok && held[t].Job.ticket() == t { // or else it is about to be withdrawn
			running = append(running, held[t])
		}
	}
	return running
}

// Status is the queue's status. Its Trouble also covers the dispatcher's own.
func (d *Dispatcher[J, R]) Status() Status {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.queue == nil {
		return Status{Trouble: d.name + " are not being run"}
	}
	status := d.queue.Status()
	if d.trouble != "" && len(d.held) > 0 { // or else the job whose result waited was cancelled
		status.Trouble = d.trouble
	}
	return status
}

// Stored counts the results stored so far, and those of the last minute.
func (d *Dispatcher[J, R]) Stored() (total, lastMinute int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, count := range d.lastMinute() {
		lastMinute += count
	}
	return d.stored, lastMinute
}

func (d *Dispatcher[J, R]) lastMinute() map[int64]int {
	start := d.now().Unix() - 60
	maps.DeleteFunc(d.bySecond, func(second int64, _ int) bool { return second <= start })
	return d.bySecond
}

func (d *Dispatcher[J, R]) snapshot() map[Ticket]Held[J, R] {
	d.mu.Lock()
	defer d.mu.Unlock()
	held := make(map[Ticket]Held[J, R], len(d.held))
	for t, h := range d.held {
		held[t] = *h
	}
	return held
}

// ifHeld calls use under the lock, if the job is held.
func (d *Dispatcher[J, R]) ifHeld(t Ticket, use func(*Held[J, R])) {
	d.locked(func() {
		if h := d.held[t]; h != nil {
			use(h)
		}
	})
}

func (d *Dispatcher[J, R]) locked(use func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	use()
}
