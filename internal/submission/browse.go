package submission

import (
	"context"
	"errors"
	"io"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// Submission returns a submission, hidden or not.
func (ss *Submissions) Submission(ctx context.Context, id int64) (submissiondb.Submission, error) {
	s, err := ss.db.Submission(ctx, id)
	return s, errs.Missing(err, "there is no submission %d", id)
}

// Judgements returns a submission's judgements, oldest first. The last is
// current.
func (ss *Submissions) Judgements(ctx context.Context, s submissiondb.Submission) ([]submissiondb.Judgement, error) {
	return ss.db.Judgements(ctx, s.ID)
}

// AsJudged returns a submission as one of its judgements left it. Judgement 0
// is the current one.
func (ss *Submissions) AsJudged(ctx context.Context, id int64, judgement int) (submissiondb.Submission, error) {
	s, err := ss.Submission(ctx, id)
	if err != nil || judgement == 0 {
		return s, err
	}
	judgements, err := ss.Judgements(ctx, s)
	if err != nil {
		return s, err
	}
	if judgement < 1 || judgement > len(judgements) {
		return s, errs.Errorf(errs.NotFound, "submission %d has no judgement %d", id, judgement)
	}
	s.Result, s.Answer = judgements[judgement-1].Result, judgements[judgement-1].Answer
	return s, nil
}

// Earlier returns the first submission of the same input, or nil if s is that.
func (ss *Submissions) Earlier(ctx context.Context, s submissiondb.Submission) (*submissiondb.Submission, error) {
	earlier, err := ss.db.Earlier(ctx, s)
	if errors.Is(err, errs.ErrNotFound) {
		return nil, nil
	}
	return &earlier, err
}

// Input opens a submission's input, exactly as it was uploaded.
func (ss *Submissions) Input(ctx context.Context, s submissiondb.Submission) (*submissiondb.File, error) {
	return ss.db.File(ctx, s.InputID)
}

// GivenOutput opens the program's output that came with a submission.
func (ss *Submissions) GivenOutput(ctx context.Context, s submissiondb.Submission) (*submissiondb.File, error) {
	f, err := ss.db.File(ctx, s.AnswerID)
	return f, errs.Missing(err, "submission %d came without a program's output", s.ID)
}

// Cases returns up to limit of a submission's cases, from the one after a
// number, without their boards.
func (ss *Submissions) Cases(ctx context.Context, s submissiondb.Submission, after, limit int) ([]submissiondb.Case, error) {
	return ss.db.Cases(ctx, submissiondb.CaseQuery{Result: s.Result.ID, After: after, Limit: limit})
}

// WriteOutput writes the contest's output for a submission.
func (ss *Submissions) WriteOutput(ctx context.Context, w io.Writer, s submissiondb.Submission) error {
	if s.Result.Error != nil {
		return errs.Errorf(errs.NotFound, "submission %d is malformed, so it has no output: %w", s.ID, s.Result.Error)
	}
	for c, err := range ss.db.EachCase(ctx, s.Result, false) {
		if err == nil {
			_, err = io.WriteString(w, c.Output)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
