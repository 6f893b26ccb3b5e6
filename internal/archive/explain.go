package archive

import (
	"context"
	"sync"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// coveredBytes is how much of an input [Archive.Coverage] tries the known
// mistakes on. It holds any input that the contests allow.
const coveredBytes = 256 << 10

// Coverage says which of the problem's known mistakes a submission's cases
// catch.
func (a *Archive) Coverage(ctx context.Context, s Submission) (answer.Cover, error) {
	p, cases, _, err := a.readCases(ctx, s, coveredBytes)
	if err != nil {
		return answer.Cover{}, err
	}
	cover := answer.Coverage(p, cases)
	cover.Total = s.Result.CaseCount
	return cover, nil
}

// ExplainAnswer compares the program's output that came with a submission with
// the expected one.
func (a *Archive) ExplainAnswer(ctx context.Context, s Submission) (answer.Report, error) {
	if s.Answer == "" {
		return answer.Report{}, Errorf(NotFound, "no program's output was checked for submission %d", s.ID)
	}
	explain := func() (answer.Report, error) {
		given, err := a.db.ReadFile(ctx, s.AnswerID)
		if err != nil {
			return answer.Report{}, err
		}
		p, cases, expected, err := a.readCases(ctx, s, 2*puzzle.MaxBytes)
		if err != nil {
			return answer.Report{}, err
		}
		return answer.Check(p, cases, expected, given), nil
	}
	if s.Result.CaseCount <= answer.MaxShown {
		return explain()
	}
	return a.largeReport.get([2]int64{s.Result.ID, s.AnswerID}, explain)
}

// A lastReport makes the reports on large inputs one at a time, which bounds
// their memory, and keeps the last, since its reader pages through the cases.
type lastReport struct {
	mu     sync.Mutex
	key    [2]int64
	report answer.Report
}

func (l *lastReport) get(key [2]int64, explain func() (answer.Report, error)) (answer.Report, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.key != key {
		report, err := explain()
		if err != nil {
			return report, err
		}
		l.key, l.report = key, report
	}
	return l.report, nil
}

// readCases returns a submission's first cases, until their text passes a
// budget, with the output that each was judged to have.
func (a *Archive) readCases(ctx context.Context, s Submission, budget int) (p puzzle.Problem, cases []puzzle.Case, expected []string, err error) {
	if p, err = a.Problem(s.Problem); err != nil {
		return nil, nil, nil, err
	}
	for c, err := range a.eachCase(ctx, s.Result, true) {
		if err != nil {
			return nil, nil, nil, err
		}
		board, err := a.parseBoard(store.Board{ID: c.BoardID, Problem: s.Problem, Text: c.Text})
		if err != nil {
			return nil, nil, nil, err
		}
		cases, expected = append(cases, board.Case), append(expected, c.Output)
		if budget -= len(c.Text); budget < 0 {
			break
		}
	}
	return p, cases, expected, nil
}

// SubmitAnswer checks a program's output against a stored input. A submission
// never changes, so the pair is a new one.
func (a *Archive) SubmitAnswer(ctx context.Context, by Actor, s Submission, submitter string, given []byte) (Submission, error) {
	input, err := a.db.ReadFile(ctx, s.InputID)
	if err != nil {
		return Submission{}, err
	}
	return a.Submit(ctx, by, Upload{
		Problem: s.Problem, Name: s.Name, Input: input, Answer: given,
		Submitter: submitter, Tags: s.Tags, Strict: s.Strict, Format: s.Format,
	})
}
