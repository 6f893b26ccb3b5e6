package store

import (
	"context"
	"encoding/json"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// askAgain ends an insert of pending searches. One that was cancelled or failed
// starts a new attempt, and one that is waiting may move ahead.
const askAgain = `
	ON CONFLICT (board_id, game) DO UPDATE SET state = 'pending', error = '', priority = excluded.priority,
		attempt = CASE state WHEN 'pending' THEN attempt ELSE excluded.attempt END
	WHERE state IN ('cancelled', 'failed') OR state = 'pending' AND priority > excluded.priority`

// AskBoard makes a board's search pending, ahead of those of whole results,
// unless it is done.
func (db *DB) AskBoard(ctx context.Context, boardID int64, game []byte) error {
	return db.write(ctx, func(t *tx) error {
		return t.Exec(`
			INSERT INTO analyses (board_id, game, state, priority, attempt)
			SELECT id, coalesce(?, x''), 'pending', 0, ? FROM boards WHERE id = ?`+askAgain, game, t.Stamp(), boardID)
	})
}

// AskAgain makes a board's search pending if it ended without a proof. It keeps
// its finding meanwhile, and is done with that again unless the attempt finishes.
func (db *DB) AskAgain(ctx context.Context, boardID int64, game []byte) error {
	return db.write(ctx, func(t *tx) error {
		return t.Exec(`
			UPDATE analyses SET state = 'pending', proved = NULL, priority = 0, attempt = ?
			WHERE board_id = ? AND game = coalesce(?, x'') AND state = 'done' AND NOT proved`, t.Stamp(), boardID, game)
	})
}

// How an attempt ends without a finding of its own: see [DB.AskAgain].
const (
	setCancelled = `state = iif(finding = '', 'cancelled', 'done'), proved = iif(finding = '', NULL, 0)`
	setFailed    = `state = iif(finding = '', 'failed', 'done'), proved = iif(finding = '', NULL, 0), error = iif(finding = '', ?, '')`
)

// AskCases makes the search of each of a result's cases pending, unless it is
// done. Results take turns, a hundred cases each, so that a huge one does not
// hold up all that come after it.
func (db *DB) AskCases(ctx context.Context, r Result) error {
	return db.writeCases(ctx, r, func(t *tx, first, last int) error {
		return t.Exec(`
			INSERT INTO analyses (board_id, game, state, priority, attempt)
			SELECT board_id, x'', 'pending', 1 + (number - 1) / 100, ? FROM cases
			WHERE result_id = ? AND number BETWEEN ? AND ? ORDER BY number`+askAgain, t.Stamp(), r.ID, first, last)
	})
}

// CancelBoard cancels a board's search, if it is pending.
func (db *DB) CancelBoard(ctx context.Context, boardID int64, game []byte) error {
	return db.write(ctx, func(t *tx) error {
		return t.Exec(`
			UPDATE analyses SET `+setCancelled+`
			WHERE board_id = ? AND game = coalesce(?, x'') AND state = 'pending'`, boardID, game)
	})
}

// CancelCases cancels the pending searches of a result's cases.
func (db *DB) CancelCases(ctx context.Context, r Result) error {
	return db.writeCases(ctx, r, func(t *tx, first, last int) error {
		return t.Exec(`
			UPDATE analyses SET `+setCancelled+` WHERE id IN (SELECT a.id`+withOwnSearch+`
				WHERE c.result_id = ? AND c.number BETWEEN ? AND ? AND a.state = 'pending')`, r.ID, first, last)
	})
}

// writeCases applies a write to a result's cases a run at a time, so that no
// upload waits for all of a large one. Once begun it goes on to the end, even if
// its caller leaves.
func (db *DB) writeCases(ctx context.Context, r Result, apply func(t *tx, first, last int) error) error {
	const run = 1000
	ctx = context.WithoutCancel(ctx)
	for first := 1; first <= r.CaseCount; first += run {
		if err := db.write(ctx, func(t *tx) error { return apply(t, first, first+run-1) }); err != nil {
			return err
		}
	}
	return nil
}

// FinishAnalysis stores what an attempt found, and reports whether that attempt
// was still pending. If not, nothing changes.
func (db *DB) FinishAnalysis(ctx context.Context, id, attempt int64, f puzzle.Finding) (bool, error) {
	fields, err := findingFields(f)
	if err != nil {
		return false, err
	}
	return db.endAttempt(ctx, `state = 'done', finding = ?, best_moves = ?, proved = ?, solutions = ?`, append(fields, id, attempt)...)
}

// FailAnalysis is [DB.FinishAnalysis] for an attempt that found nothing.
func (db *DB) FailAnalysis(ctx context.Context, id, attempt int64, reason string) (bool, error) {
	return db.endAttempt(ctx, setFailed, reason, id, attempt)
}

func (db *DB) endAttempt(ctx context.Context, set string, args ...any) (bool, error) {
	var changed int64
	err := db.write(ctx, func(t *tx) (err error) {
		changed, err = t.Update(`UPDATE analyses SET `+set+` WHERE id = ? AND attempt = ? AND state = 'pending'`, args...)
		return err
	})
	return err == nil && changed > 0, err
}

// RestoreAnalysis stores a finding from elsewhere. Of a search that is already
// done, it replaces only a finding that is not proved, and only by one that is.
func (db *DB) RestoreAnalysis(ctx context.Context, boardID int64, game []byte, f puzzle.Finding) error {
	fields, err := findingFields(f)
	if err != nil {
		return err
	}
	return db.write(ctx, func(t *tx) error {
		return t.Exec(`
			INSERT INTO analyses (finding, best_moves, proved, solutions, board_id, game, state, priority, attempt)
			VALUES (?, ?, ?, ?, ?, coalesce(?, x''), 'done', 1, ?)
			ON CONFLICT (board_id, game) DO UPDATE SET state = 'done', error = '', finding = excluded.finding,
				best_moves = excluded.best_moves, proved = excluded.proved, solutions = excluded.solutions
			WHERE state != 'done' OR proved < excluded.proved`, append(fields, boardID, game, t.Stamp())...)
	})
}

// findingFields returns the values of finding, best_moves, proved and solutions.
func findingFields(f puzzle.Finding) ([]any, error) {
	var moves, solutions any
	if f.BestGame != nil {
		moves = len(f.Moves)
	}
	if f.Solutions != nil {
		solutions = string(f.Count)
	}
	text, err := json.Marshal(f)
	return []any{string(text), moves, f.Proved(), solutions}, err
}
