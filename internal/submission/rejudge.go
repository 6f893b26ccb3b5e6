package submission

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// rejudgeJobs is high so that many judgements share each commit.
const rejudgeJobs = 32

// A Rejudged is what came of judging one submission again.
type Rejudged struct {
	Submission submissiondb.Submission // as it was before
	Verdict    puzzle.Verdict
	Answer     submissiondb.Answer
	// ChangedCases counts the cases that fared differently, came or went.
	ChangedCases int
	// Err says why this version cannot judge it. Its judgements are as they were.
	Err error

	Number, Total int // its place among those picked, from 1
}

// Changed reports whether the new judgement differs in more than its wording.
func (r Rejudged) Changed() bool {
	return r.Err == nil && (r.Verdict != r.Submission.Result.Verdict || r.Answer != r.Submission.Answer || r.ChangedCases > 0)
}

// Rejudge judges again what a filter picks, and appends each judgement to the
// earlier ones, unless dryRun is set. It reports on each submission, newest
// first, once its judgement is on the disk. After an error, those that were
// reported are done.
func (ss *Submissions) Rejudge(ctx context.Context, f submissiondb.Filter, dryRun bool, report func(Rejudged)) error {
	// They are picked first, since a new verdict may change what the filter picks.
	var ids []int64
	for s, err := range ss.db.Each(ctx, f) {
		if err != nil {
			return err
		}
		ids = append(ids, s.ID)
	}
	type outcome struct {
		Rejudged
		err error
	}
	return inorder.Each(rejudgeJobs, ids,
		func(id int64) outcome {
			r, err := ss.rejudge(ctx, id, dryRun)
			return outcome{r, err}
		},
		func(i int, o outcome) error {
			if o.err == nil {
				o.Number, o.Total = i+1, len(ids)
				report(o.Rejudged)
			} else if _, err := ss.db.Submission(ctx, ids[i]); !errors.Is(err, errs.ErrNotFound) {
				return o.err // unless it was erased meanwhile
			}
			return nil
		})
}

func (ss *Submissions) rejudge(ctx context.Context, id int64, dryRun bool) (r Rejudged, err error) {
	s, err := ss.db.Submission(ctx, id)
	if err != nil {
		return r, err
	}
	r.Submission = s
	ctx, releaseFiles, err := ss.acquireFiles(ctx, puzzle.MaxBytes, s.InputID, s.AnswerID)
	if err != nil {
		return r, err
	}
	defer releaseFiles()
	input, options, err := ss.readInput(ctx, s)
	if err != nil {
		return r, err
	}
	given, err := ss.readOutput(ctx, s)
	if err != nil {
		return r, err
	}
	ctx, release, err := ss.memory.Acquire(ctx, judgingMemory(input, given))
	if err != nil {
		return r, err
	}
	defer release()
	var judgement submissiondb.Judgement
	if judgement, r.Err = ss.JudgeAgain(s.Problem, input, given, options); r.Err == nil {
		r.Verdict, r.Answer = judgement.Verdict, judgement.Answer
		if r.ChangedCases, err = ss.changedCases(ctx, s.Result, judgement.Cases); err == nil && !dryRun {
			err = ss.db.AppendJudgement(ctx, s, judgement)
		}
	}
	return r, err
}

// JudgeAgain judges the files of a submission with the options that it was sent with.
func (ss *Submissions) JudgeAgain(slug string, input, given []byte, options intake.Options) (submissiondb.Judgement, error) {
	p, err := board.FindProblem(ss.problems, slug)
	if err != nil {
		return submissiondb.Judgement{}, err
	}
	return judge(p, intake.Open(ss.problems, input), given, options)
}

func (ss *Submissions) changedCases(ctx context.Context, before submissiondb.Result, after []submissiondb.Case) (int, error) {
	changed := max(before.CaseCount, len(after))
	for old, err := range ss.db.EachCase(ctx, before, true) {
		if err != nil {
			return 0, err
		}
		if i := old.Number - 1; i < len(after) && old.Text == after[i].Text && SameOutcome(old.Judgement, after[i].Judgement) {
			changed--
		}
	}
	return changed, nil
}
