package archive

import (
	"context"
	"errors"
	"io"
	"iter"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store"
)

// Submission returns a submission, hidden or not.
func (a *Archive) Submission(ctx context.Context, id int64) (Submission, error) {
	s, err := a.db.Submission(ctx, id)
	return s, errs.Missing(err, "there is no submission %d", id)
}

// Judgements returns a submission's judgements, oldest first. The last is
// current.
func (a *Archive) Judgements(ctx context.Context, s Submission) ([]Judgement, error) {
	return a.db.Judgements(ctx, s.ID)
}

// AsJudged returns a submission as one of its judgements left it. Judgement 0
// is the current one.
func (a *Archive) AsJudged(ctx context.Context, id int64, judgement int) (Submission, error) {
	s, err := a.Submission(ctx, id)
	if err != nil || judgement == 0 {
		return s, err
	}
	judgements, err := a.Judgements(ctx, s)
	if err != nil {
		return s, err
	}
	if judgement < 1 || judgement > len(judgements) {
		return s, Errorf(NotFound, "submission %d has no judgement %d", id, judgement)
	}
	s.Result, s.Answer = judgements[judgement-1].Result, judgements[judgement-1].Answer
	return s, nil
}

// Earlier returns the first submission of the same input, or nil if s is that.
func (a *Archive) Earlier(ctx context.Context, s Submission) (*Submission, error) {
	earlier, err := a.db.Earlier(ctx, s)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return &earlier, err
}

// Input opens a submission's input, exactly as it was uploaded.
func (a *Archive) Input(ctx context.Context, s Submission) (*File, error) {
	return a.db.File(ctx, s.InputID)
}

// GivenOutput opens the program's output that came with a submission.
func (a *Archive) GivenOutput(ctx context.Context, s Submission) (*File, error) {
	f, err := a.db.File(ctx, s.AnswerID)
	return f, errs.Missing(err, "submission %d came without a program's output", s.ID)
}

// Cases returns up to limit of a submission's cases, from the one after a
// number, without their boards.
func (a *Archive) Cases(ctx context.Context, s Submission, after, limit int) ([]JudgedCase, error) {
	return a.db.Cases(ctx, store.CaseQuery{Result: s.Result.ID, After: after, Limit: limit})
}

// casesPerRead is how many cases a long walk reads at a time.
const casesPerRead = 256

// casesAfter returns the next cases of a result that is being walked.
func (a *Archive) casesAfter(ctx context.Context, result Result, after int, withText bool) ([]JudgedCase, error) {
	cases, err := a.db.Cases(ctx, store.CaseQuery{Result: result.ID, After: after, Limit: casesPerRead, WithText: withText})
	if err == nil && len(cases) < min(casesPerRead, result.CaseCount-after) {
		err = Errorf(NotFound, "the submission was erased while it was being read")
	}
	return cases, err
}

// eachCase walks all the cases of a result.
func (a *Archive) eachCase(ctx context.Context, result Result, withText bool) iter.Seq2[JudgedCase, error] {
	return func(yield func(JudgedCase, error) bool) {
		for after := 0; after < result.CaseCount; after += casesPerRead {
			cases, err := a.casesAfter(ctx, result, after, withText)
			if err != nil {
				yield(JudgedCase{}, err)
				return
			}
			for _, c := range cases {
				if !yield(c, nil) {
					return
				}
			}
		}
	}
}

// WriteOutput writes the contest's output for a submission.
func (a *Archive) WriteOutput(ctx context.Context, w io.Writer, s Submission) error {
	if s.Result.Error != nil {
		return Errorf(NotFound, "submission %d is malformed, so it has no output: %w", s.ID, s.Result.Error)
	}
	for c, err := range a.eachCase(ctx, s.Result, false) {
		if err == nil {
			_, err = io.WriteString(w, c.Output)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
