package searchdb

import (
	"context"
	"encoding/json"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// orRestart ends an insert of pending searches. If the search exists, a cancelled
// or failed one starts a new try, and a pending one takes the better priority.
const orRestart = `
	ON CONFLICT (board_id, game) DO UPDATE SET state = 'pending', error = '', priority = excluded.priority,
		attempt = CASE state WHEN 'pending' THEN attempt ELSE excluded.attempt END
	WHERE state IN ('cancelled', 'failed') OR state = 'pending' AND priority > excluded.priority`

// AskBoard makes a board's search pending, ahead of those of whole results,
// unless it is done.
func (q *Queries) AskBoard(ctx context.Context, boardID int64, game []byte) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		return t.Exec(`
			INSERT INTO analyses (board_id, game, state, priority, attempt)
			SELECT id, coalesce(?, x''), 'pending', 0, ? FROM boards WHERE id = ?`+orRestart, game, t.Stamp(), boardID)
	})
}

// AskAgain makes a board's search pending if it ended without a proof. The row
// keeps its old finding, and goes back to done if the new try is cancelled or fails.
func (q *Queries) AskAgain(ctx context.Context, boardID int64, game []byte) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		return t.Exec(`
			UPDATE analyses SET state = 'pending', proved = NULL, priority = 0, attempt = ?
			WHERE board_id = ? AND game = coalesce(?, x'') AND state = 'done' AND NOT proved`, t.Stamp(), boardID, game)
	})
}

// These end a try that found nothing. A row with an old finding is done: see [Queries.AskAgain].
const (
	setCancelled = `state = iif(finding = '', 'cancelled', 'done'), proved = iif(finding = '', NULL, 0)`
	setFailed    = `state = iif(finding = '', 'failed', 'done'), proved = iif(finding = '', NULL, 0), error = iif(finding = '', ?, '')`
)

// AskResult makes the search of each of a result's cases pending, unless it is
// done. Results take turns, a hundred cases each, so that a huge one does not
// hold up all that come after it.
func (q *Queries) AskResult(ctx context.Context, resultID int64, cases int) error {
	return q.inBatches(ctx, cases, func(t *sqlite.Tx, first, last int) error {
		return t.Exec(`
			INSERT INTO analyses (board_id, game, state, priority, attempt)
			SELECT board_id, x'', 'pending', 1 + (number - 1) / 100, ? FROM cases
			WHERE result_id = ? AND number BETWEEN ? AND ? ORDER BY number`+orRestart, t.Stamp(), resultID, first, last)
	})
}

// CancelBoard cancels a board's search, if it is pending.
func (q *Queries) CancelBoard(ctx context.Context, boardID int64, game []byte) error {
	return q.db.Exec(ctx, `UPDATE analyses SET `+setCancelled+` WHERE board_id = ? AND game = coalesce(?, x'') AND state = 'pending'`, boardID, game)
}

// CancelResult cancels the pending searches of a result's cases.
func (q *Queries) CancelResult(ctx context.Context, resultID int64, cases int) error {
	return q.inBatches(ctx, cases, func(t *sqlite.Tx, first, last int) error {
		return t.Exec(`
			UPDATE analyses SET `+setCancelled+` WHERE id IN (SELECT a.id`+withOwnSearch+`
				WHERE c.result_id = ? AND c.number BETWEEN ? AND ? AND a.state = 'pending')`, resultID, first, last)
	})
}

// inBatches applies a write to a result's cases a batch at a time, so that no
// upload waits for all of a large one. Once begun it goes on to the end, even if
// its caller leaves.
func (q *Queries) inBatches(ctx context.Context, cases int, apply func(t *sqlite.Tx, first, last int) error) error {
	const batch = 1000
	ctx = context.WithoutCancel(ctx)
	for first := 1; first <= cases; first += batch {
		if err := q.db.Write(ctx, func(t *sqlite.Tx) error { return apply(t, first, first+batch-1) }); err != nil {
			return err
		}
	}
	return nil
}

// Finish stores what a try found, and reports whether that try
// was still pending. If not, nothing changes.
func (q *Queries) Finish(ctx context.Context, id, try int64, f puzzle.Finding) (bool, error) {
	fields, err := findingFields(f)
	if err != nil {
		return false, err
	}
	return q.endTry(ctx, `state = 'done', finding = ?, best_moves = ?, proved = ?, solutions = ?`, append(fields, id, try)...)
}

// Fail is [Queries.Finish] for a try that found nothing.
func (q *Queries) Fail(ctx context.Context, id, try int64, reason string) (bool, error) {
	return q.endTry(ctx, setFailed, reason, id, try)
}

func (q *Queries) endTry(ctx context.Context, set string, args ...any) (bool, error) {
	var changed int64
	err := q.db.Write(ctx, func(t *sqlite.Tx) (err error) {
		changed, err = t.Update(`UPDATE analyses SET `+set+` WHERE id = ? AND attempt = ? AND state = 'pending'`, args...)
		return err
	})
	return err == nil && changed > 0, err
}

// Restore stores a finding from elsewhere. If the search is already done,
// its finding is replaced only when the new one is proved and the old one is not.
func (q *Queries) Restore(ctx context.Context, boardID int64, game []byte, f puzzle.Finding) error {
	fields, err := findingFields(f)
	if err != nil {
		return err
	}
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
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
