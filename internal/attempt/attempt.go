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
// read is told who asks, and viewer.go alone decides what they may see.
package attempt

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Attempts holds the use cases of one archive's attempts. It is safe for
// concurrent use.
type Attempts struct {
	stored    *attemptdb.Attempts
	now       func() time.Time
	catalog   *catalog.Catalog
	heldUntil HeldUntil

	judging                atomic.Pointer[Judging] // nil while programs are not run
	verdicts, explanations *dispatcher
}

type dispatcher = queue.Dispatcher[judge.Job, judge.Outcome]

// HeldUntil returns the time until which a person may see nothing that was drawn
// from a problem's secret tests. A zero or past time holds nothing back. It is
// not asked about admins.
type HeldUntil func(ctx context.Context, by account.Actor, problem string) (time.Time, error)

// New returns the attempts in a file. A nil heldUntil holds nothing back. No
// attempt is taken or judged until [Attempts.Start].
func New(db *sqlite.DB, problems *catalog.Catalog, heldUntil HeldUntil) *Attempts {
	return &Attempts{
		stored: attemptdb.New(db), now: db.Now, catalog: problems, heldUntil: heldUntil,
		verdicts:     queue.NewDispatcher[judge.Job, judge.Outcome]("attempts", db.Now),
		explanations: queue.NewDispatcher[judge.Job, judge.Outcome]("explanations", db.Now),
	}
}

// Verify is [attemptdb.Attempts.Verify].
func (as *Attempts) Verify(ctx context.Context, fault func(string)) (attempts int, err error) {
	return as.stored.Verify(ctx, fault)
}
