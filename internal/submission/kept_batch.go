package submission

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/batchdb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// KeepBatch records what became of the files of one upload, and returns the id of
// that record.
func (ss *Submissions) KeepBatch(ctx context.Context, by account.Actor, stored []submissiondb.Submission, skipped []batchdb.Skipped) (int64, error) {
	b := batchdb.Batch{OwnerID: by.ID, Skipped: skipped}
	for _, s := range stored {
		b.Submissions = append(b.Submissions, s.ID)
	}
	return ss.batches.Add(ctx, b)
}

// Batch returns a batch with its submissions that are not hidden, oldest first. The
// files that it skipped were never published, so it is for its sender and for admins.
func (ss *Submissions) Batch(ctx context.Context, by account.Actor, id int64) (batchdb.Batch, []submissiondb.Submission, error) {
	b, err := ss.batches.Batch(ctx, id)
	switch {
	case err != nil:
		return b, nil, errs.Missing(err, "there is no batch %d: a batch goes when the last of its submissions is erased", id)
	case !by.MayLabel(submissiondb.Submission{OwnerID: b.OwnerID}):
		return batchdb.Batch{}, nil, errs.Errorf(errs.Forbidden, "only its sender or an admin can see batch %d", id)
	case len(b.Submissions) == 0: // no ids would pick every submission
		return b, nil, nil
	}
	shown, err := ss.db.Submissions(ctx, submissiondb.Filter{IDs: b.Submissions}, 0, len(b.Submissions))
	slices.Reverse(shown)
	return b, shown, err
}

// BatchOf returns the id of the batch that a submission came in, or 0.
func (ss *Submissions) BatchOf(ctx context.Context, s submissiondb.Submission) (int64, error) {
	return ss.batches.Of(ctx, s.ID)
}
