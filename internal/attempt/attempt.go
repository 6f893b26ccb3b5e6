// Package attempt keeps the programs that people send for a problem, and has them
// judged.
//
// [Attempts.Send] stores an attempt with a pending job. The job has two steps:
// the verdict, and after a failure its explanation. Both go through package
// queue to package judge, here or on a worker. People take turns, explanations
// wait while verdicts do, and a failure of ours is tried again before it becomes
// a judge error.
//
// An attempt never changes, but for a copy of the judgement that stands. Every
// read is told who asks, and viewer.go alone decides what they may see, with
// allowance.go for a student's report.
//
// [Hunts] are stress tests on any problem, which share the queue of explanations.
package attempt

import (
	"context"
	"sync/atomic"

	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/huntdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Attempts holds the use cases of one archive's attempts. It is safe for
// concurrent use.
type Attempts struct {
	Hunts *Hunts

	stored  *attemptdb.Attempts
	catalog *catalog.Catalog

	judging                atomic.Pointer[Judging] // nil while programs are not run
	verdicts, explanations *dispatcher
}

type dispatcher = queue.Dispatcher[judge.Job, judge.Outcome]

// New returns the attempts in a file. No attempt is taken or judged until [Attempts.Start].
func New(db *sqlite.DB, problems *catalog.Catalog) *Attempts {
	as := &Attempts{
		stored: attemptdb.New(db), catalog: problems,
		verdicts:     queue.NewDispatcher[judge.Job, judge.Outcome]("attempts", db.Now),
		explanations: queue.NewDispatcher[judge.Job, judge.Outcome]("explanations", db.Now),
	}
	as.Hunts = &Hunts{as, huntdb.New(db)}
	return as
}

// Verify is [attemptdb.Attempts.Verify].
func (as *Attempts) Verify(ctx context.Context, fault func(string)) (attempts int, err error) {
	return as.stored.Verify(ctx, fault)
}
