package archive

import (
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/batchdb"
	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// fillBatch makes a batch of submission 2, as a form does.
func fillBatch(t *testing.T, a *Archive, by account.Actor) {
	stored := []submissiondb.Submission{must(a.Submissions.Submission(t.Context(), 2))}
	must(a.Submissions.KeepBatch(formdb.WithKey(t.Context(), "a form"), by, stored, []batchdb.Skipped{{Name: "notes.txt", Reason: "it is no input"}}))
}

func describeBatch(t *testing.T, a *Archive, say func(string, ...any)) {
	if b, shown, err := a.Submissions.Batch(t.Context(), account.Keeper, 1); errs.KindOf(err) != errs.NotFound {
		mustDo(err)
		say("batch %d of account %d: %d shown of %v, skipped %q", b.ID, b.OwnerID, len(shown), b.Submissions, b.Skipped)
	}
}
