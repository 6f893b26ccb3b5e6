package submission

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// SetHidden takes submissions out of the history, its exports and its
// statistics, or brings them back: all of them, or none. Their links still work.
func (ss *Submissions) SetHidden(ctx context.Context, by account.Actor, ids []int64, hidden bool) error {
	if len(ids) == 0 {
		return errs.Errorf(errs.Invalid, "choose at least one submission")
	}
	for _, id := range ids {
		if err := ss.checkLabel(ctx, by, id); err != nil {
			return err
		}
	}
	return ss.db.SetHidden(ctx, ids, hidden)
}

// SetTags replaces a submission's tags.
func (ss *Submissions) SetTags(ctx context.Context, by account.Actor, id int64, entered []string) error {
	tags, err := typed.Tags(entered)
	if err != nil {
		return err
	}
	if err := ss.checkLabel(ctx, by, id); err != nil {
		return err
	}
	return ss.db.SetTags(ctx, id, tags)
}

func (ss *Submissions) checkLabel(ctx context.Context, by account.Actor, id int64) error {
	s, err := ss.Submission(ctx, id)
	if err == nil && !by.MayLabel(s) {
		err = errs.Errorf(errs.Forbidden, "submission %d is not yours: only its submitter or an admin can hide or tag it", id)
	}
	return err
}

// Losses counts what erasing a submission would take with it.
func (ss *Submissions) Losses(ctx context.Context, s submissiondb.Submission) (submissiondb.Losses, error) {
	return ss.db.Losses(ctx, s.ID)
}

// Erase removes a submission for good.
func (ss *Submissions) Erase(ctx context.Context, by account.Actor, id int64) error {
	if !by.Admin {
		return errs.Errorf(errs.Forbidden, "only an admin can erase a submission; you can hide your own")
	}
	return errs.Missing(ss.db.Erase(ctx, id), "there is no submission %d", id)
}
