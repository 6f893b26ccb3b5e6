// Package batchdb stores what became of an upload of several files.
package batchdb

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Skipped is a file of a batch that was not stored.
type Skipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// A Batch is an upload of several files. It lasts until the last of its submissions
// is erased.
type Batch struct {
	ID          int64
	CreatedAt   time.Time
	OwnerID     int64   // the account that sent it, or 0
	Submissions []int64 // those that are still there
	Erased      int     // how many more it gave
	Skipped     []Skipped
}

// Queries read and write batches.
type Queries struct{ db *sqlite.DB }

// New returns the queries on an open file.
func New(db *sqlite.DB) *Queries { return &Queries{db} }

// Add stores a batch, and returns its id. The same form again updates its batch,
// because a file that was erased or had failed may have been stored this time.
func (q *Queries) Add(ctx context.Context, b Batch) (id int64, err error) {
	skipped, _ := json.Marshal(b.Skipped) // texts always encode
	stored, _ := json.Marshal(b.Submissions)
	err = q.db.Write(ctx, func(t *sqlite.Tx) (err error) {
		id, _, err = formdb.Once(ctx, t, "batches", func() (int64, error) {
			return t.Insert(`INSERT INTO batches (created_at, owner_id, stored, skipped) VALUES (?, ?, 0, '')`, t.Now().UnixMicro(), b.OwnerID)
		})
		if err != nil {
			return err
		}
		return errors.Join(
			t.Exec(`UPDATE batches SET stored = ?, skipped = ? WHERE id = ?`, len(b.Submissions), string(skipped), id),
			t.Exec(`
				INSERT OR IGNORE INTO batch_submissions (batch_id, submission_id)
				SELECT ?, s.id FROM json_each(?) j CROSS JOIN submissions s ON s.id = j.value`, id, string(stored)))
	})
	return id, err
}

// Batch returns a batch.
func (q *Queries) Batch(ctx context.Context, id int64) (b Batch, err error) {
	var stored int
	err = q.db.Get(ctx, `
		SELECT id, created_at, owner_id, stored, skipped, (SELECT json_group_array(submission_id) FROM batch_submissions WHERE batch_id = ?1)
		FROM batches WHERE id = ?1`,
		[]any{id}, &b.ID, sqlite.AsTime(&b.CreatedAt), &b.OwnerID, &stored, sqlite.AsJSON(&b.Skipped), sqlite.AsJSON(&b.Submissions))
	b.Erased = stored - len(b.Submissions)
	return b, err
}

// Of returns the id of the batch that a submission came in, or 0.
func (q *Queries) Of(ctx context.Context, submissionID int64) (int64, error) {
	return sqlite.Value[int64](ctx, q.db, `SELECT coalesce(min(batch_id), 0) FROM batch_submissions WHERE submission_id = ?`, submissionID)
}
