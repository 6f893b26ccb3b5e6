// Package queue runs slow work that is stored as pending rows. It knows nothing
// of the work itself: a feature describes its jobs with a [Kind], and its table
// with [Rows]. A [Dispatcher] offers the first pending rows to a [Queue] and
// stores the results. The queue decides where jobs run: a [Pool] runs them in
// this process, and package natsqueue on other machines.
//
// Only the rows are durable. A job is offered again until it has a result, and
// only its first result is stored, so a queue may lose or repeat anything.
package queue

import (
	"context"
	"fmt"
	"slices"
)

// A Ticket names one try at one row's job. Its names in JSON are those that
// workers of every release read.
type Ticket struct {
	RowID int64 `json:"search"`
	TryID int64 `json:"attempt"`
}

// NewTicket returns the ticket for a row's id and a number that is new each time
// the row becomes pending.
func NewTicket(id, try int64) Ticket { return Ticket{id, try} }

// ID returns the row's id.
func (t Ticket) ID() int64 { return t.RowID }

// Try tells this job from earlier jobs of the same row.
func (t Ticket) Try() int64 { return t.TryID }

func (t Ticket) ticket() Ticket { return t }

// A Job is a struct that embeds a [Ticket], and holds all that a worker needs.
type Job interface{ ticket() Ticket }

// TicketOf returns a job's ticket.
func TicketOf(job Job) Ticket { return job.ticket() }

// A Result is what a job found, or why it found nothing.
type Result[R any] struct {
	Ticket
	Finding R      `json:"finding"`
	Failure string `json:"failure,omitempty"`
}

// A Kind describes jobs of type J, which find an R. Both travel as JSON.
type Kind[J Job, R any] struct {
	Name   string // of one job, for messages
	Prefix string // starts its NATS subjects, and names its streams
	// Work does a job, and may call progress with what it has found so far.
	Work func(ctx context.Context, job J, progress func(R)) (R, error)
}

// Run does a job, and turns an error or a panic into a failed result. It returns
// an error only if ctx ends: a job cut short must not pass for a finished one.
func (k Kind[J, R]) Run(ctx context.Context, job J, progress func(R)) (r Result[R], err error) {
	r.Ticket = job.ticket()
	defer func() {
		if cause := recover(); cause != nil {
			r.Failure = fmt.Sprintf("the %s crashed: %v", k.Name, cause)
		}
		err = ctx.Err()
	}()
	if r.Finding, err = k.Work(ctx, job, progress); err != nil {
		r.Failure = err.Error()
	}
	return r, nil
}

// A Queue takes jobs of one kind to where they run. It is safe for concurrent use.
type Queue[J Job, R any] interface {
	// Run brings the jobs' progress and results to the inbox, until ctx ends.
	Run(ctx context.Context, inbox Inbox[R])
	// Offer adds jobs in order, except those that the queue has already.
	Offer(ctx context.Context, jobs ...J) error
	// Withdraw removes a job, and stops it if it is running.
	Withdraw(ctx context.Context, t Ticket) error
	// Status returns without waiting.
	Status() Status
}

// An Inbox receives progress and results. It is safe for concurrent use.
type Inbox[R any] struct {
	// Progress says that a job is running, and what it has found so far, if anything.
	Progress func(ctx context.Context, t Ticket, worker string, sofar R)
	// Finish stores a result, or drops one that is not wanted. After an error,
	// the queue brings the result again later.
	Finish func(ctx context.Context, r Result[R]) error
}

// A Status describes a queue at one moment.
type Status struct {
	Room    int  // how many jobs it should hold at once, running or not
	Local   bool // its jobs run in this process
	Workers []Worker
	Trouble string // why no job can run now, if none can
}

// Runs reports whether a worker is known to be running a job.
func (s Status) Runs(t Ticket) bool {
	return slices.ContainsFunc(s.Workers, func(w Worker) bool { return slices.Contains(w.Running, t) })
}

// A Worker is a process that runs jobs.
type Worker struct {
	Name    string   `json:"name"`
	Jobs    int      `json:"jobs"` // how many it runs at once
	Running []Ticket `json:"running"`
}
