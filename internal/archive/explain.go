package archive

import (
	"context"
	"math"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// Coverage says which of the problem's known mistakes a submission's cases
// catch.
func (a *Archive) Coverage(ctx context.Context, s Submission) (answer.Cover, error) {
	p, cases, _, err := a.readCases(ctx, s, contestBytes)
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
	heavy, leave, err := a.makeRoom(ctx, s.InputID, s.AnswerID)
	if err != nil {
		return answer.Report{}, err
	}
	defer leave()
	key := [2]int64{s.Result.ID, s.AnswerID}
	if heavy && a.lastReport.key == key {
		return a.lastReport.Report, nil
	}
	given, err := a.db.ReadFile(ctx, s.AnswerID)
	if err != nil {
		return answer.Report{}, err
	}
	p, cases, expected, err := a.readCases(ctx, s, math.MaxInt)
	if err != nil {
		return answer.Report{}, err
	}
	report := answer.Check(p, cases, expected, given)
	if heavy {
		a.lastReport = keptReport{report, key}
	}
	return report, nil
}

// A keptReport is the last on a large input, whose reader pages through the cases.
type keptReport struct {
	answer.Report
	key [2]int64 // the result, and the program's output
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
