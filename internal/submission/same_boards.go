package submission

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// FindOrSubmit returns a submission in view that has the boards of an upload, in
// their order, however its file was saved. If there is none, it submits the upload.
func (ss *Submissions) FindOrSubmit(ctx context.Context, by account.Actor, u Upload) (submissiondb.Submission, error) {
	ctx, release, err := ss.memory.Acquire(ctx, judgingMemory(u.Input, nil))
	if err != nil {
		return submissiondb.Submission{}, err
	}
	defer release()
	u.document = intake.Open(ss.problems, u.Input)
	p, err := ss.problemOf(u)
	if err != nil {
		return submissiondb.Submission{}, err
	}
	if input, err := u.document.Read(p, u.options()); err == nil { // or else Submit says what is wrong
		if s, err := ss.db.WithBoards(ctx, p.Describe().Slug, input.Cases); !errors.Is(err, errs.ErrNotFound) {
			return s, err
		}
	}
	return ss.Submit(ctx, by, u)
}
