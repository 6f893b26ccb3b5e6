package submissiondb

import (
	"context"
	"strings"
)

// SetHidden hides submissions or brings them back, all or none.
func (db *Queries) SetHidden(ctx context.Context, ids []int64, hidden bool) error {
	return db.write(ctx, func(t *tx) error {
		for _, id := range ids {
			if err := t.change(id, func(s *Submission) error { s.Hidden = hidden; return nil }); err != nil {
				return err
			}
		}
		return nil
	})
}

// SetTags replaces a submission's tags, which must hold no comma.
func (db *Queries) SetTags(ctx context.Context, id int64, tags []string) error {
	return db.write(ctx, func(t *tx) error {
		return t.change(id, func(s *Submission) error { s.Tags = tags; return nil })
	})
}

// change is the only way that a submission's row changes: its labels or its
// current judgement, with the totals and the search index in step.
func (t *tx) change(id int64, edit func(*Submission) error) error {
	s, err := t.submission(id)
	if err != nil {
		return err
	}
	if err := t.unlist(s); err != nil {
		return err
	}
	if err := edit(&s); err != nil {
		return err
	}
	tallies, err := storedTallies(t, s.Result.ID)
	if err != nil {
		return err
	}
	t.list(s, tallies)
	return t.Exec(`UPDATE submissions SET tags = ?, hidden = ?, result_id = ?, answer = ? WHERE id = ?`,
		strings.Join(s.Tags, ","), s.Hidden, s.Result.ID, string(s.Answer), id)
}

// list enters a submission in the totals and the search index.
func (t *tx) list(s Submission, tallies tallies) {
	countSubmission(s, tallies, t.adder(+1))
	t.index(s)
}

// unlist undoes list.
func (t *tx) unlist(s Submission) error {
	tallies, err := storedTallies(t, s.Result.ID)
	countSubmission(s, tallies, t.adder(-1))
	t.unindex(s)
	return err
}
