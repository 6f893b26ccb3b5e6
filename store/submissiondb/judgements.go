package submissiondb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Judgement is one time that a submission was judged: what the solver made of
// the input, and how a program's output fared against that.
type Judgement struct {
	Number    int       // from 1; the highest is current
	CreatedAt time.Time // zero for "now", in one that is to be stored
	Result
	Answer Answer
	Cases  []Case // with their texts; only in one that is to be stored
}

// Judgements returns a submission's judgements, oldest first.
func (db *Queries) Judgements(ctx context.Context, submissionID int64) ([]Judgement, error) {
	return sqlite.All(ctx, db.file, scanJudgement, `
		SELECT j.number, j.created_at, j.answer, `+resultColumns+`
		FROM judgements j JOIN results r ON r.id = j.result_id
		WHERE j.submission_id = ? ORDER BY j.number`, submissionID)
}

func scanJudgement(rows *sql.Rows) (j Judgement, err error) {
	var r resultRow
	if err := rows.Scan(append([]any{&j.Number, sqlite.AsTime(&j.CreatedAt), &j.Answer}, r.fields()...)...); err != nil {
		return j, err
	}
	j.Result, err = r.result()
	return j, err
}

// AppendJudgement makes a judgement the current one of s. The earlier ones
// stay.
func (db *Queries) AppendJudgement(ctx context.Context, s Submission, judgement Judgement) error {
	prepared, err := prepare(s.Problem, judgement)
	if err != nil {
		return err
	}
	discard, err := db.stage(ctx, nil, []*preparedJudgement{prepared})
	defer discard()
	if err != nil {
		return err
	}
	return db.write(ctx, func(t *tx) error {
		return t.change(s.ID, func(s *Submission) (err error) {
			var last int
			if err := t.Get(`SELECT max(number) FROM judgements WHERE submission_id = ?`, []any{s.ID}, &last); err != nil {
				return err
			}
			if s.Result, err = t.putResult(prepared); err != nil {
				return err
			}
			s.Answer = judgement.Answer
			return t.putJudgement(s.ID, last+1, t.Stamp(), s.Result.ID, s.Answer)
		})
	})
}

func (t *tx) putJudgement(submissionID int64, number int, at, resultID int64, answer Answer) error {
	return t.Exec(`INSERT INTO judgements (submission_id, number, created_at, result_id, answer) VALUES (?, ?, ?, ?, ?)`,
		submissionID, number, at, resultID, string(answer))
}
