package submission

import (
	"bytes"
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// A Case is one case of a submission: its board, and how it was judged then.
type Case struct {
	submissiondb.Case
	Submission submissiondb.Submission
	Board      board.Board
}

// Case returns case n, from 1, of a submission's judgement, or of its current
// one for judgement 0.
func (ss *Submissions) Case(ctx context.Context, id int64, n, judgement int) (Case, error) {
	s, err := ss.AsJudged(ctx, id, judgement)
	if err != nil {
		return Case{}, err
	}
	cases, err := ss.db.Cases(ctx, submissiondb.CaseQuery{Result: s.Result.ID, After: n - 1, Limit: 1, WithText: true})
	if err != nil {
		return Case{}, err
	}
	if len(cases) == 0 || cases[0].Number != n {
		return Case{}, errs.Errorf(errs.NotFound, "there is no case %d: submission %d has %s", n, id, puzzle.Count(s.Result.CaseCount, "case"))
	}
	b, err := board.Parse(ss.problems, boarddb.Board{ID: cases[0].BoardID, Problem: s.Problem, Text: cases[0].Text})
	return Case{cases[0], s, b}, err
}

// ReadCases returns a submission's first cases, until their text passes
// limit, with the output that each was judged to have.
func (ss *Submissions) ReadCases(ctx context.Context, s submissiondb.Submission, limit int) (p puzzle.Problem, cases []puzzle.Case, expected []string, err error) {
	if p, err = board.FindProblem(ss.problems, s.Problem); err != nil {
		return nil, nil, nil, err
	}
	for c, err := range ss.db.EachCase(ctx, s.Result, true) {
		if err != nil {
			return nil, nil, nil, err
		}
		b, err := board.Parse(ss.problems, boarddb.Board{ID: c.BoardID, Problem: s.Problem, Text: c.Text})
		if err != nil {
			return nil, nil, nil, err
		}
		cases, expected = append(cases, b.Case), append(expected, c.Output)
		if limit -= len(c.Text); limit < 0 {
			break
		}
	}
	return p, cases, expected, nil
}

// SameOutcome compares two judgements of a case. It leaves out the summary, whose wording is free to change.
func SameOutcome(a, b puzzle.Judgement) bool {
	return a.Verdict == b.Verdict && a.Output == b.Output && bytes.Equal(a.Trace, b.Trace) && slices.Equal(a.Faults, b.Faults)
}
