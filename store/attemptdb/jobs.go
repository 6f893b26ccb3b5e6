package attemptdb

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// enqueue gives an attempt its next job, in place of any that it has.
//
// The job joins the turn that is being served, or else the one after its owner's
// last. So someone who sends ten programs delays each other person by one.
func enqueue(tx *sqlite.Tx, id, ownerID int64, s Step, rejudge bool) error {
	return tx.Exec(`INSERT OR REPLACE INTO attempt_jobs (attempt_id, step, rejudge, owner_id, try, failures, not_before, turn)
		VALUES (?1, ?2, ?3, ?4, ?5, 0, 0, coalesce(
			(SELECT max(turn) + 1 FROM attempt_jobs WHERE owner_id = ?4 AND step = ?2 AND rejudge = ?3),
			(SELECT min(turn) FROM attempt_jobs WHERE step = ?2 AND rejudge = ?3),
			0))`, id, string(s), rejudge, ownerID, tx.Stamp())
}

// AskForSuggestion gives an attempt that job, unless it has a job or has been judged again since it was read.
func (as *Attempts) AskForSuggestion(ctx context.Context, a Attempt) error {
	return as.db.Write(ctx, func(tx *sqlite.Tx) error {
		now, err := readAttempt(context.WithoutCancel(ctx), tx, a.ID)
		if err != nil || now.Job.Step != "" || now.judgement != a.judgement {
			return err
		}
		return enqueue(tx, a.ID, a.OwnerID, SuggestionStep, false)
	})
}

// Requeue asks for the verdicts of some attempts again.
func (as *Attempts) Requeue(ctx context.Context, list []Attempt) error {
	return as.db.Write(ctx, func(tx *sqlite.Tx) error {
		for _, listed := range list {
			a, err := readAttempt(context.WithoutCancel(ctx), tx, listed.ID)
			if err == nil {
				err = requeue(tx, a)
			}
			if err != nil && !errors.Is(err, errs.ErrNotFound) {
				return err
			}
		}
		return nil
	})
}

// requeue starts an attempt that has no verdict yet again, as urgently as before.
func requeue(tx *sqlite.Tx, a Attempt) error {
	return enqueue(tx, a.ID, a.OwnerID, VerdictStep, a.Verdict != "")
}

// Next returns the attempts whose jobs of a step should run next, but for some.
func (as *Attempts) Next(ctx context.Context, s Step, except []int64, limit int) ([]Attempt, error) {
	return sqlite.All(ctx, as.db, scanAttempt, selectAttempts+`WHERE j.step = ? AND j.not_before <= ? AND j.attempt_id NOT IN (SELECT value FROM json_each(?))
		ORDER BY j.rejudge, j.turn, j.attempt_id LIMIT ?`, string(s), as.db.Now().UnixMicro(), jsonArray(except), limit)
}

// Tries returns, by id, the current try of those attempts that wait for a step.
func (as *Attempts) Tries(ctx context.Context, s Step, ids []int64) (map[int64]int64, error) {
	tries := map[int64]int64{}
	return tries, as.db.Each(ctx, `SELECT attempt_id, try FROM attempt_jobs WHERE attempt_id IN (SELECT value FROM json_each(?)) AND +step = ?`,
		[]any{jsonArray(ids), string(s)}, func(rows *sql.Rows) error {
			var id, try int64
			err := rows.Scan(&id, &try)
			tries[id] = try
			return err
		})
}

func jsonArray(ids []int64) string {
	text, _ := json.Marshal(append([]int64{}, ids...)) // numbers cannot fail
	return string(text)
}

// CountNew counts the attempts that are ready for their first verdict, or getting it.
func (as *Attempts) CountNew(ctx context.Context) (int, error) {
	return sqlite.One(ctx, as.db, sqlite.Column[int], `SELECT count(*) FROM attempt_jobs WHERE step = 'verdict' AND rejudge = 0 AND not_before <= ?`, as.db.Now().UnixMicro())
}

// Ahead counts the jobs before an attempt's in their queue.
func (as *Attempts) Ahead(ctx context.Context, id int64) (ahead int, err error) {
	err = as.db.Get(ctx, `SELECT count(*) FROM attempt_jobs mine JOIN attempt_jobs other ON other.step = mine.step
		WHERE mine.attempt_id = ? AND (other.rejudge, other.turn, other.attempt_id) < (mine.rejudge, mine.turn, mine.attempt_id)`, []any{id}, &ahead)
	return ahead, err
}

// Retry gives a job a new try after a pause, unless the attempt's try is over.
func (as *Attempts) Retry(ctx context.Context, a Attempt, failures int, pause time.Duration) (stored bool, err error) {
	var changed int64
	err = as.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		changed, err = tx.Update(`UPDATE attempt_jobs SET running = 0, failures = ?, try = ?, not_before = ? WHERE attempt_id = ? AND try = ?`,
			failures, tx.Stamp(), tx.Now().Add(pause).UnixMicro(), a.ID, a.Job.Try)
		return err
	})
	return changed > 0 && err == nil, err
}

// endJob deletes an attempt's job and stores its result, unless that try is over.
func (as *Attempts) endJob(ctx context.Context, a Attempt, store func(*sqlite.Tx) error) (stored bool, err error) {
	var deleted int64
	err = as.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		if deleted, err = tx.Update(`DELETE FROM attempt_jobs WHERE attempt_id = ? AND try = ?`, a.ID, a.Job.Try); deleted == 0 {
			return err
		}
		return store(tx)
	})
	return deleted > 0 && err == nil, err
}

// Seed returns what the built-in problems draw this archive's private tests from.
func (as *Attempts) Seed(ctx context.Context) ([]byte, error) {
	return sqlite.One(ctx, as.db, sqlite.Column[[]byte], `SELECT seed FROM private_seed WHERE id = 1`)
}
