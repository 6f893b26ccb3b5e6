package attempt

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/attemptdb"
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
	return as.requeue(ctx, []attemptdb.Attempt{a})
}

// RejudgeAll is [Attempts.Rejudge] for all that a filter picks, and counts them.
// With dryRun it only counts.
func (as *Attempts) RejudgeAll(ctx context.Context, by account.Actor, f attemptdb.Filter, dryRun bool) (count int, err error) {
	if !by.Admin {
		return 0, errNotAdmin
	}
	err = as.eachPage(ctx, by, f, func(list []attemptdb.Attempt) error {
		if count += len(list); dryRun || len(list) == 0 {
			return nil
		}
		return as.requeue(ctx, list)
	})
	return count, err
}

func (as *Attempts) requeue(ctx context.Context, list []attemptdb.Attempt) error {
	defer as.verdicts.Wake()
	return as.stored.Requeue(ctx, list)
}

// Erase removes an attempt for good, with its judgements and comments, and its
// source unless another attempt has the same.
func (as *Attempts) Erase(ctx context.Context, by account.Actor, id int64) error {
	if !by.Admin {
		return errNotAdmin
	}
	return missing(as.stored.Erase(ctx, id), id)
}
