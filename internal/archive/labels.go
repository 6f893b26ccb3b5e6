package archive

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/typed"
)

// SetHidden takes submissions out of the history, its exports and its
// statistics, or brings them back: all of them, or none. Their links still work.
func (a *Archive) SetHidden(ctx context.Context, by Actor, ids []int64, hidden bool) error {
	if len(ids) == 0 {
		return Errorf(Invalid, "choose at least one submission")
	}
	for _, id := range ids {
		if err := a.checkLabel(ctx, by, id); err != nil {
			return err
		}
	}
	return a.db.SetHidden(ctx, ids, hidden)
}

// SetTags replaces a submission's tags.
func (a *Archive) SetTags(ctx context.Context, by Actor, id int64, entered []string) error {
	tags, err := typed.Tags(entered)
	if err != nil {
		return err
	}
	if err := a.checkLabel(ctx, by, id); err != nil {
		return err
	}
	return a.db.SetTags(ctx, id, tags)
}

func (a *Archive) checkLabel(ctx context.Context, by Actor, id int64) error {
	s, err := a.Submission(ctx, id)
	if err == nil && !by.MayLabel(s) {
		err = Errorf(Forbidden, "submission %d is not yours: only its submitter or an admin can hide or tag it", id)
	}
	return err
}

// Erase removes a submission for good.
func (a *Archive) Erase(ctx context.Context, by Actor, id int64) error {
	if !by.Admin {
		return Errorf(Forbidden, "only an admin can erase a submission; you can hide your own")
	}
	return errs.Missing(a.db.Erase(ctx, id), "there is no submission %d", id)
}
