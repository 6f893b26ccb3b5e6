package assignment

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Limits on an assignment.
const (
	MaxTitle    = 120
	maxProblems = 50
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

func requireAdmin(by account.Actor) error {
	if !by.Admin {
		return errs.Errorf(errs.Forbidden, "only an admin can set or change an assignment")
	}
	return nil
}

// Save makes or changes an assignment, and returns its id. People who stay in it
// keep their extensions.
func (as *Assignments) Save(ctx context.Context, by account.Actor, d Draft) (id int64, err error) {
	if d, err = as.check(ctx, by, d); err != nil {
		return 0, err
	}
	people, _ := json.Marshal(d.People) // numbers always encode
	err = as.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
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
	return id, missing(err, d.ID)
}

// check returns a draft with its title and its slugs cleaned.
func (as *Assignments) check(ctx context.Context, by account.Actor, d Draft) (_ Draft, err error) {
	if err := requireAdmin(by); err != nil {
		return d, err
	}
	switch d.Title, err = typed.Line("title", d.Title, MaxTitle); {
	case err != nil:
		return d, err
	case d.Title == "":
		return d, errs.Errorf(errs.Invalid, "an assignment needs a title")
	case !d.Due.After(d.Opens):
		return d, errs.Errorf(errs.Invalid, "the due time must come after the opening time")
	case len(d.Problems) == 0 || len(d.Problems) > maxProblems:
		return d, errs.Errorf(errs.Invalid, "choose from 1 to %d problems", maxProblems)
	case len(d.People) == 0:
		return d, errs.Errorf(errs.Invalid, "choose at least one person")
	}
	var slugs []string
	for _, slug := range d.Problems {
		p, err := as.catalog.Find(ctx, by, slug)
		if errs.KindOf(err) == errs.NotFound {
			err = errs.Errorf(errs.Invalid, "%w", err)
		}
		if err != nil {
			return d, err
		}
		if !slices.Contains(slugs, p.Slug) {
			slugs = append(slugs, p.Slug)
		}
	}
	d.Problems = slugs
	return d, nil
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

// Extend gives one person a later due time. The zero time takes that back.
func (as *Assignments) Extend(ctx context.Context, by account.Actor, id, personID int64, due time.Time) error {
	if err := requireAdmin(by); err != nil {
		return err
	}
	a, err := as.Find(ctx, by, id)
	var extended int64
	switch {
	case err != nil:
		return err
	case due.After(a.Due):
		extended = due.UnixMicro()
	case !due.IsZero():
		return errs.Errorf(errs.Invalid, "an extension must end after the assignment's own due time")
	}
	err = as.db.Write(ctx, func(tx *sqlite.Tx) error {
		return updateOne(tx, `UPDATE assignment_people SET extended_to = ? WHERE assignment_id = ? AND user_id = ?`, extended, id, personID)
	})
	return errs.Missing(err, "that person is not in this assignment")
}

// Erase removes an assignment. The attempts stay, and so does the hiding of a
// problem that had not appeared yet.
func (as *Assignments) Erase(ctx context.Context, by account.Actor, id int64) error {
	if err := requireAdmin(by); err != nil {
		return err
	}
	return missing(as.db.Write(ctx, func(tx *sqlite.Tx) error {
		slugs, err := slugsOf(context.Background(), tx, id)
		return errors.Join(err, updateOne(tx, `DELETE FROM assignments WHERE id = ?`, id), scheduleProblems(tx, slugs, sql.Null[int64]{}, false))
	}), id)
}
