// Package search runs the archive's slow work: a [Job] goes in, and a [Result]
// comes out. [Run] is the only code that turns one into the other, and a [Queue]
// decides where it runs: a [Pool] in this process, or package natsqueue on other
// machines.
//
// Nothing here is a record. The archive knows what is pending, and offers a job
// again for as long as it has no result, so a queue may lose or repeat anything.
package search

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Ticket names one attempt at one search.
type Ticket struct {
	Search  int64 `json:"search"`
	Attempt int64 `json:"attempt"`
}

// Limits bound one search. Zero means no time limit, or the problem's own memory
// limit.
type Limits struct {
	Time   time.Duration `json:"time_ns"`
	Memory int64         `json:"memory"`
}

// A Job is all that it takes to run a search.
type Job struct {
	Ticket
	Problem string `json:"problem"`
	Board   string `json:"board"`          // in the contest's format
	Game    []byte `json:"game,omitempty"` // to review in place of the contest's
	Limits  Limits `json:"limits"`
}

// A Result is what a job found, or why it found nothing.
type Result struct {
	Ticket
	Finding puzzle.Finding `json:"finding"`
	Failure string         `json:"failure,omitempty"`
}

// A Queue takes jobs to where they run. It is safe for concurrent use.
type Queue interface {
	// Run sends the inbox what comes of the jobs, until ctx ends.
	Run(ctx context.Context, inbox Inbox)
	// Offer adds jobs in order, except those that the queue has already.
	Offer(ctx context.Context, jobs ...Job) error
	// Withdraw removes a job, and stops it if it is running.
	Withdraw(ctx context.Context, t Ticket) error
	// Status says at once how the queue stands.
	Status() Status
}

// An Inbox takes what comes of jobs. It is safe for concurrent use.
type Inbox struct {
	// Progress says that a job is running, with its best finding so far, which
	// may be empty.
	Progress func(ctx context.Context, t Ticket, worker string, best puzzle.Finding)
	// Finish stores a result, or drops one that is not wanted. After an error,
	// the queue brings the result again later.
	Finish func(ctx context.Context, r Result) error
}

// A Status is how a queue stands.
type Status struct {
	Room    int  // how many jobs it should hold at once, running or not
	Local   bool // its jobs run in this process
	Workers []Worker
	Trouble string // why no job can run now, if none can
}

// Runs reports whether a worker is known to have a job in hand.
func (s Status) Runs(t Ticket) bool {
	return slices.ContainsFunc(s.Workers, func(w Worker) bool { return slices.Contains(w.Running, t) })
}

// A Worker is a process that runs jobs.
type Worker struct {
	Name    string   `json:"name"`
	Jobs    int      `json:"jobs"` // how many it runs at once
	Running []Ticket `json:"running"`
}

// Run runs a job, and calls progress with each better finding. A job that
// reaches its limits has a result like any other, which claims no proof. If ctx
// ends, there is no result: a search cut short must not pass for a finished one.
func Run(ctx context.Context, problems puzzle.Problems, job Job, progress func(puzzle.Finding)) (r Result, err error) {
	r.Ticket = job.Ticket
	defer func() {
		if cause := recover(); cause != nil {
			r.Failure = fmt.Sprint("the search crashed: ", cause)
		}
		err = ctx.Err()
	}()
	if r.Finding, err = find(ctx, problems, job, progress); err != nil {
		r.Failure = err.Error()
	}
	return r, nil
}

func find(ctx context.Context, problems puzzle.Problems, job Job, progress func(puzzle.Finding)) (puzzle.Finding, error) {
	p, err := problems.Find(job.Problem)
	if err != nil {
		return puzzle.Finding{}, err
	}
	c, err := puzzle.ParseCase(p, job.Board)
	if err != nil {
		return puzzle.Finding{}, fmt.Errorf("the board cannot be read: %w", err)
	}
	searcher, ok := c.(puzzle.Searcher)
	if !ok {
		return puzzle.Finding{}, fmt.Errorf("%s has nothing to search for", p.Describe().Title)
	}
	if job.Limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, job.Limits.Time)
		defer cancel()
	}
	options := puzzle.SearchOptions{Memory: job.Limits.Memory, Explain: true, Progress: progress}
	if len(job.Game) > 0 {
		options.Game = job.Game
	}
	return searcher.Search(ctx, options)
}
