package submission

import (
	"context"
	"math"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// Coverage says which of the problem's known mistakes a submission's cases
// catch.
func (ss *Submissions) Coverage(ctx context.Context, s submissiondb.Submission) (answer.Cover, error) {
	memory, err := ss.coverageMemory(ctx, s)
	if err != nil {
		return answer.Cover{}, err
	}
	ctx, release, err := ss.memory.Acquire(ctx, memory)
	if err != nil {
		return answer.Cover{}, err
	}
	defer release()
	p, cases, _, err := ss.ReadCases(ctx, s, ContestBytes)
	if err != nil {
		return answer.Cover{}, err
	}
	cover := answer.Coverage(p, cases)
	cover.Total = s.Result.CaseCount
	return cover, nil
}

// ExplainAnswer compares the program's output that came with a submission with
// the expected one.
func (ss *Submissions) ExplainAnswer(ctx context.Context, s submissiondb.Submission) (answer.Report, error) {
	if s.Answer == "" {
		return answer.Report{}, errs.Errorf(errs.NotFound, "no program's output was checked for submission %d", s.ID)
	}
	key := [2]int64{s.Result.ID, s.AnswerID}
	if kept := ss.lastReport.Load(); kept.isFor(key) {
		return kept.Report, nil
	}
	memory, err := ss.reportMemory(ctx, s)
	if err != nil {
		return answer.Report{}, err
	}
	ctx, release, err := ss.memory.Acquire(ctx, memory)
	if err != nil {
		return answer.Report{}, err
	}
	defer release()
	if kept := ss.lastReport.Load(); kept.isFor(key) { // it was made during the wait
		return kept.Report, nil
	}
	given, err := ss.readOutput(ctx, s)
	if err != nil {
		return answer.Report{}, err
	}
	p, cases, expected, err := ss.ReadCases(ctx, s, math.MaxInt)
	if err != nil {
		return answer.Report{}, err
	}
	report := answer.Check(p, cases, expected, given)
	if memory > budget.Small {
		ss.lastReport.Store(&keptReport{report, key})
	}
	return report, nil
}

// A keptReport is the last on a large input, whose reader pages through the cases.
type keptReport struct {
	answer.Report
	key [2]int64 // the result, and the program's output
}

func (r *keptReport) isFor(key [2]int64) bool { return r != nil && r.key == key }
