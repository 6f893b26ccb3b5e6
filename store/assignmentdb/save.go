package assignmentdb

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Draft is an assignment as an admin gives it.
type Draft struct {
	ID int64 // 0 for a new one
	// Revision is the one that the draft was made from, or 0 to replace any.
	Revision int64
	Settings
	Problems       []Problem
	People, Groups []int64
}

// Reasons not to save a draft.
var (
	ErrStale  = errors.New("the assignment has been saved since")
	ErrNobody = errors.New("none of the people or groups is there")
)

// Draft returns an assignment as it was last saved.
func (q *Queries) Draft(ctx context.Context, id int64) (Draft, error) {
	// The revision is read first, so a save between these reads makes the draft stale.
	a, err := q.Find(ctx, 0, true, id)
	d := Draft{ID: id, Revision: a.Revision, Settings: a.Settings}
	var failed [3]error
	d.Problems, failed[0] = q.Problems(ctx, id)
	d.People, failed[1] = sqlite.All(ctx, q.db, sqlite.Column[int64], `SELECT user_id FROM assignment_people WHERE assignment_id = ? ORDER BY user_id`, id)
	d.Groups, failed[2] = sqlite.All(ctx, q.db, sqlite.Column[int64], `SELECT group_id FROM assignment_groups WHERE assignment_id = ? ORDER BY group_id`, id)
	return d, errors.Join(err, errors.Join(failed[:]...))
}

// Save makes or changes an assignment, and returns its id.
func (q *Queries) Save(ctx context.Context, d Draft) (id int64, err error) {
	err = q.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		if id = d.ID; id != 0 {
			return update(tx, id, d)
		}
		id, _, err = formdb.Once(ctx, tx, "assignments", func() (int64, error) {
			id, err := tx.Insert(`INSERT INTO assignments (revision, title, opens_at, due_at, hold_explanations, share_standings) VALUES (0, '', 0, 0, 0, 0)`)
			return id, errors.Join(err, update(tx, id, d))
		})
		return err
	})
	return id, err
}

func update(tx *sqlite.Tx, id int64, d Draft) error {
	var revision int64
	if err := tx.Get(`SELECT revision FROM assignments WHERE id = ?`, []any{id}, &revision); err != nil {
		return err
	}
	if d.ID != 0 && d.Revision != 0 && d.Revision != revision {
		return ErrStale
	}
	err := errors.Join(
		tx.Exec(`UPDATE assignments SET revision = revision + 1, title = ?, opens_at = ?, due_at = ?, zone = ?,
			hide_problems = ?, hold_explanations = ?, allow_suggestions = ?, share_standings = ?, late_penalty = ?,
			ranking = ?, penalty_minutes = ?, freeze = ?, public_scoreboard = ? WHERE id = ?`,
			d.Title, d.Opens.UnixMicro(), d.Due.UnixMicro(), d.Zone, d.HideProblems, d.HoldExplanations, d.AllowSuggestions, d.ShareStandings, d.LatePenalty,
			string(d.Rules), d.Penalty, d.Freeze.Microseconds(), d.Public, id),
		tx.Exec(`DELETE FROM assignment_problems WHERE assignment_id = ?`, id),
		tx.Exec(`DELETE FROM assignment_people WHERE assignment_id = ?`, id),
		tx.Exec(`DELETE FROM assignment_groups WHERE assignment_id = ?`, id))
	for position, p := range d.Problems {
		err = errors.Join(err, tx.Exec(`INSERT INTO assignment_problems (assignment_id, position, problem, points, withheld) VALUES (?, ?, ?, ?, ?)`,
			id, position, p.Slug, p.Points, p.Withheld))
	}
	people, peopleErr := tx.Update(`INSERT INTO assignment_people SELECT ?, id FROM users WHERE id IN (SELECT value FROM json_each(?))`, id, list(d.People))
	groups, groupsErr := tx.Update(`INSERT INTO assignment_groups SELECT ?, id FROM user_groups WHERE id IN (SELECT value FROM json_each(?))`, id, list(d.Groups))
	if err = errors.Join(err, peopleErr, groupsErr); err == nil && people+groups == 0 {
		return ErrNobody
	}
	return err
}

func list(ids []int64) string {
	text, _ := json.Marshal(ids) // numbers always encode
	return string(text)
}

// Extend sets the own due time of a person in an assignment. The zero time takes it back.
func (q *Queries) Extend(ctx context.Context, id, personID int64, due time.Time) error {
	return q.db.Write(ctx, func(tx *sqlite.Tx) error {
		if err := tx.Get(`SELECT 1 FROM assignment_members WHERE assignment_id = ? AND user_id = ?`, []any{id, personID}, new(int)); err != nil {
			return err
		}
		if due.IsZero() {
			return tx.Exec(`DELETE FROM assignment_extensions WHERE assignment_id = ? AND user_id = ?`, id, personID)
		}
		return tx.Exec(`INSERT OR REPLACE INTO assignment_extensions VALUES (?, ?, ?)`, id, personID, due.UnixMicro())
	})
}

// Erase removes an assignment, if it is still there.
func (q *Queries) Erase(ctx context.Context, id int64) error {
	return q.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`DELETE FROM assignments WHERE id = ?`, id)
	})
}
