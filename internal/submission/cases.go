package submission

import (
	"bytes"
	"context"
	"iter"
	"slices"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// A Case is one case of a submission: its board, and how it was judged then.
type Case struct {
	JudgedCase
	Submission Submission
	Board      board.Board
}

// Case returns case n, from 1, of a submission's judgement, or of its current
// one for judgement 0.
func (ss *Submissions) Case(ctx context.Context, id int64, n, judgement int) (Case, error) {
	s, err := ss.AsJudged(ctx, id, judgement)
	if err != nil {
		return Case{}, err
	}
	cases, err := ss.db.Cases(ctx, store.CaseQuery{Result: s.Result.ID, After: n - 1, Limit: 1, WithText: true})
	if err != nil {
		return Case{}, err
	}
	if len(cases) == 0 || cases[0].Number != n {
		return Case{}, errs.Errorf(errs.NotFound, "there is no case %d: submission %d has %s", n, id, puzzle.Count(s.Result.CaseCount, "case"))
	}
	b, err := board.Parse(ss.problems, store.Board{ID: cases[0].BoardID, Problem: s.Problem, Text: cases[0].Text})
	return Case{cases[0], s, b}, err
}

// CasesPerRead is how many cases a long walk reads at a time.
const CasesPerRead = 256

// casesPerRead takes fewer cases with their boards, each of which may have 66 KB.
func casesPerRead(withText bool) int {
	if withText {
		return CasesPerRead / 8
	}
	return CasesPerRead
}

// CasesAfter returns the next cases of a result that is being walked.
func CasesAfter(ctx context.Context, db *store.DB, result Result, after int, withText bool) ([]JudgedCase, error) {
	cases, err := db.Cases(ctx, store.CaseQuery{Result: result.ID, After: after, Limit: casesPerRead(withText), WithText: withText})
	if err == nil && len(cases) < min(casesPerRead(withText), result.CaseCount-after) {
		err = errs.Errorf(errs.NotFound, "the submission was erased while it was being read")
	}
	return cases, err
}

// EachCase walks all the cases of a result.
func EachCase(ctx context.Context, db *store.DB, result Result, withText bool) iter.Seq2[JudgedCase, error] {
	return func(yield func(JudgedCase, error) bool) {
		for after := 0; after < result.CaseCount; after += casesPerRead(withText) {
			cases, err := CasesAfter(ctx, db, result, after, withText)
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

// ReadCases returns a submission's first cases, until their text passes
// limit, with the output that each was judged to have.
func ReadCases(ctx context.Context, db *store.DB, problems puzzle.Problems, s Submission, limit int) (p puzzle.Problem, cases []puzzle.Case, expected []string, err error) {
	if p, err = board.FindProblem(problems, s.Problem); err != nil {
		return nil, nil, nil, err
	}
	for c, err := range EachCase(ctx, db, s.Result, true) {
		if err != nil {
			return nil, nil, nil, err
		}
		b, err := board.Parse(problems, store.Board{ID: c.BoardID, Problem: s.Problem, Text: c.Text})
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
