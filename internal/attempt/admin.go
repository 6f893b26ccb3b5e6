package attempt

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

var errNotAdmin = errs.Errorf(errs.Forbidden, "only an admin can rejudge or erase an attempt")

// Rejudge queues an attempt to be judged again, by its problem's newest version
// and after all new attempts. Its old verdict stands until then.
func (as *Attempts) Rejudge(ctx context.Context, by account.Actor, id int64) error {
	if !by.Admin {
		return errNotAdmin
	}
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return err
	}
	return as.requeue(ctx, []Attempt{a})
}

// RejudgeAll is [Attempts.Rejudge] for all that a filter picks, and counts them.
// With dryRun it only counts.
func (as *Attempts) RejudgeAll(ctx context.Context, by account.Actor, f Filter, dryRun bool) (count int, err error) {
	if !by.Admin {
		return 0, errNotAdmin
	}
	err = as.eachPage(ctx, by, f, func(list []Attempt) error {
		if count += len(list); dryRun || len(list) == 0 {
			return nil
		}
		return as.requeue(ctx, list)
	})
	return count, err
}

func (as *Attempts) requeue(ctx context.Context, list []Attempt) error {
	defer as.verdicts.Wake()
	return as.db.Write(ctx, func(tx *sqlite.Tx) error {
		for _, listed := range list {
			a, err := readAttempt(context.WithoutCancel(ctx), tx, listed.ID)
			if err == nil {
				// One that has no verdict yet starts again, as urgently as before.
				err = enqueue(tx, a.ID, a.OwnerID, verdictStep, a.Verdict != "")
			}
			if err != nil && !errors.Is(err, errs.ErrNotFound) {
				return err
			}
		}
		return nil
	})
}

// Erase removes an attempt for good, with its judgements and comments, and its
// source unless another attempt has the same.
func (as *Attempts) Erase(ctx context.Context, by account.Actor, id int64) error {
	if !by.Admin {
		return errNotAdmin
	}
	return missing(as.db.Write(ctx, func(tx *sqlite.Tx) error {
		a, err := readAttempt(context.WithoutCancel(ctx), tx, id)
		if err != nil {
			return err
		}
		tx.MarkErased()
		return errors.Join(
			tx.Exec(`DELETE FROM attempt_jobs WHERE attempt_id = ?`, id),
			tx.Exec(`DELETE FROM attempt_comments WHERE attempt_id = ?`, id),
			tx.Exec(`DELETE FROM attempt_judgements WHERE attempt_id = ?`, id),
			tx.Exec(`DELETE FROM attempts WHERE id = ?`, id),
			tx.Exec(`DELETE FROM sources WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM attempts WHERE source_id = ?1)`, a.sourceID),
			recount(tx, a))
	}), id)
}
