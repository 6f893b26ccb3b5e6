package attemptdb

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Erase removes an attempt with all that belongs to it, and its source unless another has the same.
func (as *Attempts) Erase(ctx context.Context, id int64) error {
	return as.db.Write(ctx, func(tx *sqlite.Tx) error {
		a, err := readAttempt(context.WithoutCancel(ctx), tx, id)
		if err != nil {
			return err
		}
		return errors.Join(erase(tx, a), recount(tx, a))
	})
}

// EraseProblem removes every attempt at a problem, in the transaction that removes the problem.
func EraseProblem(tx *sqlite.Tx, slug string) error {
	all, err := sqlite.All(context.Background(), tx, scanAttempt, selectAttempts+`WHERE a.problem = ?`, slug)
	for i := 0; err == nil && i < len(all); i++ {
		err = erase(tx, all[i])
	}
	return errors.Join(err, tx.Exec(`DELETE FROM attempt_totals WHERE problem = ?`, slug))
}

func erase(tx *sqlite.Tx, a Attempt) error {
	tx.MarkErased()
	return errors.Join(
		tx.Exec(`DELETE FROM attempt_jobs WHERE attempt_id = ?`, a.ID),
		tx.Exec(`DELETE FROM attempt_comments WHERE attempt_id = ?`, a.ID),
		tx.Exec(`DELETE FROM attempt_judgements WHERE attempt_id = ?`, a.ID),
		tx.Exec(`DELETE FROM attempts WHERE id = ?`, a.ID),
		tx.Exec(`DELETE FROM sources WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM attempts WHERE source_id = ?1)`, a.sourceID))
}
