package attemptdb

import (
	"context"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// MarkRunning notes that the jobs of some attempts are about to start.
func (as *Attempts) MarkRunning(ctx context.Context, ids []int64) error {
	return as.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`UPDATE attempt_jobs SET running = 1 WHERE attempt_id IN (SELECT value FROM json_each(?))`, jsonArray(ids))
	})
}

// Running returns the attempts whose jobs of a step have started and not ended.
func (as *Attempts) Running(ctx context.Context, s Step) ([]Attempt, error) {
	return sqlite.All(ctx, as.db, scanAttempt, selectAttempts+`WHERE j.step = ? AND j.running`, string(s))
}

// MarkStopped notes that the jobs of a step were stopped on purpose.
func (as *Attempts) MarkStopped(ctx context.Context, s Step) error {
	return as.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`UPDATE attempt_jobs SET running = 0 WHERE step = ? AND running`, string(s))
	})
}
