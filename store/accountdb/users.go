// Package accountdb stores accounts, their sessions and tokens, and invitations.
package accountdb

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Queries read and write accounts. They check nothing.
type Queries struct{ db *sqlite.DB }

// New returns the queries on an open file.
func New(db *sqlite.DB) *Queries { return &Queries{db} }

// Limits, which the forms show too.
const (
	MinPassword = 8    // characters
	MaxLabel    = 80   // characters, of a token or an invitation
	MaxDays     = 3650 // that a token or an invitation lasts
	MaxPlaces   = 1000 // people whom one invitation admits
)

// ErrNameTaken refuses a second account, or group, with one name.
var ErrNameTaken = errors.New("the name is taken")

// A User is an account.
type User struct {
	ID        int64
	CreatedAt time.Time
	Name      string
	Admin     bool
	Disabled  bool
}

const userColumns = `users.id, users.created_at, users.name, users.admin, users.disabled`

// scanUserAnd scans userColumns, and then more.
func scanUserAnd(rows *sql.Rows, more ...any) (u User, err error) {
	err = rows.Scan(append([]any{&u.ID, sqlite.AsTime(&u.CreatedAt), &u.Name, &u.Admin, &u.Disabled}, more...)...)
	return u, err
}

func scanUser(rows *sql.Rows) (User, error) { return scanUserAnd(rows) }

// HasUsers reports whether there is any account, even a disabled one.
func (q *Queries) HasUsers(ctx context.Context) (bool, error) {
	return sqlite.Value[bool](ctx, q.db, `SELECT max(id) IS NOT NULL FROM users`)
}

// Users returns every account, by name.
func (q *Queries) Users(ctx context.Context) ([]User, error) {
	return sqlite.All(ctx, q.db, scanUser, `SELECT `+userColumns+` FROM users ORDER BY name_key`)
}

// User returns the account with an id.
func (q *Queries) User(ctx context.Context, id int64) (User, error) {
	return sqlite.One(ctx, q.db, scanUser, `SELECT `+userColumns+` FROM users WHERE id = ?`, id)
}

// UserNamed returns the account with a name, and its password's hash.
func (q *Queries) UserNamed(ctx context.Context, name string) (u User, hash string, err error) {
	scan := func(rows *sql.Rows) (User, error) { return scanUserAnd(rows, &hash) }
	u, err = sqlite.One(ctx, q.db, scan, `SELECT `+userColumns+`, password FROM users WHERE name_key = ?`, typed.NameKey(name))
	return u, hash, err
}

// AddUser makes an account.
func (q *Queries) AddUser(ctx context.Context, name, hash string, admin bool) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		_, err := addUser(t, name, hash, admin)
		return err
	})
}

// addUser takes the hash of the password. An empty one matches no password.
func addUser(t *sqlite.Tx, name, hash string, admin bool) (int64, error) {
	id, err := t.Insert(`
		INSERT INTO users (created_at, name, name_key, password, admin, disabled)
		VALUES (?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING`,
		t.Now().UnixMicro(), name, typed.NameKey(name), hash, admin)
	if err == nil && id == 0 {
		return 0, ErrNameTaken
	}
	return id, err
}

// ChangePassword sets a password, and ends every session but one.
func (q *Queries) ChangePassword(ctx context.Context, id int64, hash string, keptSession int64) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		return errors.Join(setPassword(t, id, hash),
			t.Exec(`DELETE FROM credentials WHERE user_id = ? AND kind = 'session' AND id != ?`, id, keptSession))
	})
}

// ResetPassword sets a password, and ends every session and token.
func (q *Queries) ResetPassword(ctx context.Context, id int64, hash string) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error { return errors.Join(setPassword(t, id, hash), revokeAccess(t, id)) })
}

func setPassword(t *sqlite.Tx, id int64, hash string) error {
	return errors.Join(
		t.Exec(`UPDATE users SET password = ? WHERE id = ?`, hash, id),
		t.Exec(`DELETE FROM invitations WHERE user_id = ?`, id))
}

// revokeAccess ends every way into an account but its password, and the invitations
// that it made: whoever stole it could have made one to come back by.
func revokeAccess(t *sqlite.Tx, id int64) error {
	return errors.Join(
		t.Exec(`DELETE FROM credentials WHERE user_id = ?`, id),
		t.Exec(`DELETE FROM invitations WHERE user_id = ?`, id),
		dropInvitationsBy(t, id))
}

// SetDisabled disables an account, which ends its sessions, its tokens and the
// invitations that it made, or enables it again.
func (q *Queries) SetDisabled(ctx context.Context, id int64, disabled bool) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		err := t.Exec(`UPDATE users SET disabled = ? WHERE id = ?`, disabled, id)
		if disabled {
			err = errors.Join(err, revokeAccess(t, id))
		}
		return err
	})
}

// SetAdmin makes an account an admin's, or a member's, which ends the
// invitations that it made.
func (q *Queries) SetAdmin(ctx context.Context, id int64, admin bool) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		err := t.Exec(`UPDATE users SET admin = ? WHERE id = ?`, admin, id)
		if !admin {
			err = errors.Join(err, dropInvitationsBy(t, id))
		}
		return err
	})
}
