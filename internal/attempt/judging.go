package attempt

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Queue takes one step's jobs to where they run.
type Queue = queue.Queue[judge.Job, judge.Outcome]

// Judging says where attempts are judged.
type Judging struct {
	Verdicts, Explanations Queue
	Languages              []program.Language
	// RetryAfter is the pause after a first failure of ours. Later ones are longer.
	RetryAfter time.Duration
	Log        *slog.Logger
}

// Start takes attempts and judges them until stop is called, which waits for the
// jobs to end and leaves the unfinished ones pending.
func (as *Attempts) Start(ctx context.Context, j Judging) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	as.judging.Store(&j)
	var running sync.WaitGroup
	running.Go(func() { as.verdicts.Run(ctx, rows{as, verdictStep, j.RetryAfter, j.Log}, j.Verdicts, j.Log) })
	running.Go(func() {
		as.explanations.Run(ctx, rows{as, explanationStep, j.RetryAfter, j.Log}, j.Explanations, j.Log)
	})
	return func() {
		as.judging.Store(nil)
		cancel()
		running.Wait()
	}
}

// On reports whether the server runs programs.
func (as *Attempts) On() bool { return as.judging.Load() != nil }

// Waiting reports whether a new attempt waits for a free slot to get its verdict.
// Less urgent work should not start then.
func (as *Attempts) Waiting(ctx context.Context) (waiting bool, err error) {
	slots := 0
	for _, worker := range as.verdicts.Status().Workers {
		slots += worker.Jobs
	}
	if slots == 0 {
		return false, nil // holding other work back would not help
	}
	err = as.db.Get(ctx, `SELECT count(*) > ? FROM attempt_jobs WHERE step = 'verdict' AND rejudge = 0 AND not_before <= ?`,
		[]any{slots, as.db.Now().UnixMicro()}, &waiting)
	return waiting, err
}

func (as *Attempts) dispatcherOf(s step) *dispatcher {
	if s == explanationStep {
		return as.explanations
	}
	return as.verdicts
}

func (as *Attempts) stateOf(a Attempt) (State, judge.Progress) {
	if a.step == "" {
		return Done, judge.Progress{}
	}
	sofar, running := as.dispatcherOf(a.step).Progress(queue.NewTicket(a.ID, a.try))
	if running || a.step == explanationStep {
		return Running, sofar.Progress
	}
	return Pending, judge.Progress{}
}

func (as *Attempts) waitingReason(s step) string {
	if s == "" {
		return ""
	}
	if !as.On() {
		return "the server runs no programs until it is started with --run-programs"
	}
	status := as.dispatcherOf(s).Status()
	if status.Room > 0 && len(status.Workers) == 0 {
		return "no worker is connected: start one with archive worker --run-programs"
	}
	return status.Trouble
}

// enqueue gives an attempt its next job, in place of any that it has.
//
// The job joins the turn that is being served, or else the one after its owner's
// last. So someone who sends ten programs delays each other person by one.
func enqueue(tx *sqlite.Tx, id, ownerID int64, s step, rejudge bool) error {
	return tx.Exec(`INSERT OR REPLACE INTO attempt_jobs (attempt_id, step, rejudge, owner_id, try, failures, not_before, turn)
		VALUES (?1, ?2, ?3, ?4, ?5, 0, 0, coalesce(
			(SELECT max(turn) + 1 FROM attempt_jobs WHERE owner_id = ?4 AND step = ?2 AND rejudge = ?3),
			(SELECT min(turn) FROM attempt_jobs WHERE step = ?2 AND rejudge = ?3),
			0))`, id, string(s), rejudge, ownerID, tx.Stamp())
}

func countAhead(ctx context.Context, q sqlite.Querier, id int64) (ahead int, err error) {
	err = sqlite.Get(ctx, q, `SELECT count(*) FROM attempt_jobs mine JOIN attempt_jobs other ON other.step = mine.step
		WHERE mine.attempt_id = ? AND (other.rejudge, other.turn, other.attempt_id) < (mine.rejudge, mine.turn, mine.attempt_id)`, []any{id}, &ahead)
	return ahead, err
}
