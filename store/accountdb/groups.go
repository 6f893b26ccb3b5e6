package accountdb

import (
	"context"
	"database/sql"
	"errors"

	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Group is some people for whom an assignment can be set.
type Group struct {
	ID      int64
	Name    string
	Members []int64
}

// Groups returns every group, by name.
func (q *Queries) Groups(ctx context.Context) ([]Group, error) {
	return sqlite.All(ctx, q.db, func(rows *sql.Rows) (g Group, err error) {
		err = rows.Scan(&g.ID, &g.Name, sqlite.AsJSON(&g.Members))
		return g, err
	}, `SELECT id, name, (SELECT json_group_array(user_id) FROM group_members WHERE group_id = id)
		FROM user_groups ORDER BY name_key -- scans: the admin's pages list every group`)
}

// AddGroup returns the id of the group with a name, and makes it if there is none.
func (q *Queries) AddGroup(ctx context.Context, name string) (id int64, err error) {
	err = q.db.Write(ctx, func(t *sqlite.Tx) (err error) {
		id, err = groupNamed(t, name)
		return err
	})
	return id, err
}

func groupNamed(t *sqlite.Tx, name string) (id int64, err error) {
	key := typed.NameKey(name)
	err = t.Exec(`INSERT INTO user_groups (name, name_key) SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM user_groups WHERE name_key = ?2)`, name, key)
	err = errors.Join(err, t.Get(`SELECT id FROM user_groups WHERE name_key = ?`, []any{key}, &id))
	return id, err
}

func join(t *sqlite.Tx, groupID, userID int64) error {
	return t.Exec(`INSERT OR IGNORE INTO group_members SELECT ?, id FROM users WHERE id = ?`, groupID, userID)
}

// A GroupChange says what to change in a group. It names no one who stays as they
// are, so two changes never undo one another.
type GroupChange struct {
	Name        string // empty to keep it
	Join, Leave []int64
}

// ChangeGroup changes a group. It returns [ErrNameTaken] if another has the new name.
func (q *Queries) ChangeGroup(ctx context.Context, id int64, c GroupChange) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		err := t.Get(`SELECT id FROM user_groups WHERE id = ?`, []any{id}, &id)
		if err != nil {
			return err
		}
		if c.Name != "" {
			var renamed int64
			if renamed, err = t.Update(`UPDATE OR IGNORE user_groups SET name = ?, name_key = ? WHERE id = ?`, c.Name, typed.NameKey(c.Name), id); err == nil && renamed == 0 {
				return ErrNameTaken
			}
		}
		for _, userID := range c.Join {
			err = errors.Join(err, join(t, id, userID))
		}
		for _, userID := range c.Leave {
			err = errors.Join(err, t.Exec(`DELETE FROM group_members WHERE group_id = ? AND user_id = ?`, id, userID))
		}
		return err
	})
}

// EraseGroup erases a group, unless assignments are set for it. Then it returns their titles.
func (q *Queries) EraseGroup(ctx context.Context, id int64) (usedBy []string, err error) {
	err = q.db.Write(ctx, func(t *sqlite.Tx) (err error) {
		usedBy, err = sqlite.All(context.Background(), t, sqlite.Column[string],
			`SELECT a.title FROM assignment_groups g JOIN assignments a ON a.id = g.assignment_id WHERE g.group_id = ?`, id)
		if err != nil || len(usedBy) > 0 {
			return err
		}
		return t.Exec(`DELETE FROM user_groups WHERE id = ?`, id)
	})
	return usedBy, err
}
