package submission

import (
	"context"
	"strconv"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// Earlier versions read encodings that this one does not. What they made of such a
// file stands in for it: an input is its boards, and an accepted output is the
// expected one. A wrong output stays wrong by itself.

// readInput returns a submission's input, with the options that read it.
func (ss *Submissions) readInput(ctx context.Context, s submissiondb.Submission) ([]byte, intake.Options, error) {
	input, err := ss.db.ReadFile(ctx, s.InputID)
	if err != nil || s.Result.CaseCount == 0 || !intake.IsInOtherEncoding(input) {
		return input, intake.Options{Strict: s.Strict, From: s.Format}, err
	}
	input = []byte(strconv.Itoa(s.Result.CaseCount) + "\n")
	for c, err := range ss.db.EachCase(ctx, s.Result, true) {
		if err != nil {
			return nil, intake.Options{}, err
		}
		input = append(input, c.Text...)
	}
	return input, intake.Options{}, nil
}

// readOutput returns the program's output that came with a submission, or nil.
func (ss *Submissions) readOutput(ctx context.Context, s submissiondb.Submission) ([]byte, error) {
	if s.AnswerID == 0 {
		return nil, nil
	}
	output, err := ss.db.ReadFile(ctx, s.AnswerID)
	if err != nil || s.Answer != submissiondb.Accepted || !intake.IsInOtherEncoding(output) {
		return output, err
	}
	output = nil
	for c, err := range ss.db.EachCase(ctx, s.Result, false) {
		if err != nil {
			return nil, err
		}
		output = append(output, c.Output...)
	}
	return output, nil
}
