package assignmentdb

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Draft is an assignment as an admin gives it.
type Draft struct {
	ID int64 // 0 for a new one
	Settings
	Problems []string // slugs, in order
	People   []int64  // accounts
	// HideProblems hides its packaged problems. A hidden problem appears when the
	// first assignment that has it opens.
	HideProblems bool
}

// Save makes or changes an assignment, and returns its id.
func (q *Queries) Save(ctx context.Context, d Draft) (id int64, err error) {
	people, _ := json.Marshal(d.People) // numbers always encode
	err = q.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		var oldOpens sql.Null[int64]
		if err := tx.Get(`SELECT max(opens_at) FROM assignments WHERE id = ?`, []any{d.ID}, &oldOpens); err != nil {
			return err
		}
		if id, err = saveSettings(tx, d); err != nil {
			return err
		}
		old, err := slugsOf(context.Background(), tx, id)
		err = errors.Join(err,
			tx.Exec(`DELETE FROM assignment_problems WHERE assignment_id = ?`, id),
			tx.Exec(`DELETE FROM assignment_people WHERE assignment_id = ? AND user_id NOT IN (SELECT value FROM json_each(?))`, id, string(people)),
			tx.Exec(`INSERT INTO assignment_people SELECT ?, id, 0 FROM users WHERE id IN (SELECT value FROM json_each(?)) ON CONFLICT DO NOTHING`, id, string(people)))
		for position, slug := range d.Problems {
			err = errors.Join(err, tx.Exec(`INSERT INTO assignment_problems VALUES (?, ?, ?)`, id, position, slug))
		}
		removed := slices.DeleteFunc(old, func(slug string) bool { return slices.Contains(d.Problems, slug) })
		return errors.Join(err, scheduleProblems(tx, removed, sql.Null[int64]{}, false), scheduleProblems(tx, d.Problems, oldOpens, d.HideProblems))
	})
	return id, err
}

func saveSettings(tx *sqlite.Tx, d Draft) (int64, error) {
	values := []any{d.Title, d.Opens.UnixMicro(), d.Due.UnixMicro(), d.HoldExplanations, d.ShareStandings}
	if d.ID == 0 {
		return tx.Insert(`INSERT INTO assignments (title, opens_at, due_at, hold_explanations, share_standings) VALUES (?, ?, ?, ?, ?)`, values...)
	}
	return d.ID, updateOne(tx, `UPDATE assignments SET title = ?, opens_at = ?, due_at = ?, hold_explanations = ?, share_standings = ? WHERE id = ?`,
		append(values, d.ID)...)
}

// updateOne returns errs.ErrNotFound if a statement changes no row.
func updateOne(tx *sqlite.Tx, query string, args ...any) error {
	changed, err := tx.Update(query, args...)
	if err == nil && changed == 0 {
		return errs.ErrNotFound
	}
	return err
}

// scheduleProblems has each problem appear, if it is hidden, when the first of
// its assignments that are not over opens. One that appeared at an opening time
// which has now been moved is hidden again until then.
func scheduleProblems(tx *sqlite.Tx, slugs []string, moved sql.Null[int64], hide bool) error {
	for _, slug := range slugs {
		var opens sql.Null[int64]
		err := tx.Get(`
			SELECT min(a.opens_at) FROM assignment_problems ap JOIN assignments a ON a.id = ap.assignment_id
			WHERE ap.problem = ? AND a.due_at > ?`, []any{slug, tx.Now().UnixMicro()}, &opens)
		if err == nil {
			err = problemdb.ShowFrom(tx, slug, opens, moved, hide && opens.Valid)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Extend stores a person's own due time, or 0.
func (q *Queries) Extend(ctx context.Context, id, personID, extended int64) error {
	return q.db.Write(ctx, func(tx *sqlite.Tx) error {
		return updateOne(tx, `UPDATE assignment_people SET extended_to = ? WHERE assignment_id = ? AND user_id = ?`, extended, id, personID)
	})
}

// Erase removes an assignment.
func (q *Queries) Erase(ctx context.Context, id int64) error {
	return q.db.Write(ctx, func(tx *sqlite.Tx) error {
		slugs, err := slugsOf(context.Background(), tx, id)
		return errors.Join(err, updateOne(tx, `DELETE FROM assignments WHERE id = ?`, id), scheduleProblems(tx, slugs, sql.Null[int64]{}, false))
	})
}
