package accountdb

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// An Invitation lets people choose a password: for a new account, or for the
// one that it names.
type Invitation struct {
	ID        int64
	Label     string
	InviterID int64 // 0 if it was made from the command line
	UserID    int64 // the account whose password it sets, or 0
	UserName  string
	First     bool // that account has no password yet
	Admin     bool // its new accounts are admins
	Places    int  // how many more people can use it
	ExpiresAt time.Time
}

const selectLiveInvitations = `
	SELECT i.id, i.label, i.inviter_id, i.user_id, coalesce(users.name, ''), users.password IS '', i.admin, i.places, i.expires_at
	FROM invitations AS i LEFT JOIN users ON users.id = i.user_id
	WHERE i.places > 0 AND i.expires_at > ? `

func scanInvitation(rows *sql.Rows) (i Invitation, err error) {
	err = rows.Scan(&i.ID, &i.Label, &i.InviterID, &i.UserID, &i.UserName, &i.First, &i.Admin, &i.Places, sqlite.AsTime(&i.ExpiresAt))
	return i, err
}

// Invitations returns the invitations that still work, newest first, but for a roster's many.
func (q *Queries) Invitations(ctx context.Context) ([]Invitation, error) {
	return sqlite.All(ctx, q.db, scanInvitation, selectLiveInvitations+`AND users.password IS NOT '' ORDER BY i.id DESC`, q.db.Now().UnixMicro())
}

// Invitation returns the invitation whose secret has a hash, if it still works.
func (q *Queries) Invitation(ctx context.Context, hash []byte) (Invitation, error) {
	return liveInvitation(ctx, q.db, hash, q.db.Now())
}

func liveInvitation(ctx context.Context, q sqlite.Querier, hash []byte, now time.Time) (Invitation, error) {
	return sqlite.One(ctx, q, scanInvitation, selectLiveInvitations+`AND i.hash = ?`, now.UnixMicro(), hash)
}

// AddInvitation keeps an invitation, in place of any other for the same account.
func (q *Queries) AddInvitation(ctx context.Context, i Invitation, hash []byte) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		_, err := insertSecret(ctx, t, "invitations", func() (int64, error) {
			if err := t.Exec(`DELETE FROM invitations WHERE places = 0 OR expires_at <= ? OR user_id > 0 AND user_id = ?`, t.Now().UnixMicro(), i.UserID); err != nil {
				return 0, err
			}
			return addInvitation(t, i, hash)
		})
		return err
	})
}

func addInvitation(t *sqlite.Tx, i Invitation, hash []byte) (int64, error) {
	return t.Insert(`INSERT INTO invitations (hash, label, inviter_id, user_id, admin, places, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		hash, i.Label, i.InviterID, i.UserID, i.Admin, i.Places, i.ExpiresAt.UnixMicro())
}

// UseInvitation takes one of an invitation's places, and makes the account or
// resets its password.
func (q *Queries) UseInvitation(ctx context.Context, hash []byte, name, passwordHash string) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		_, _, err := formdb.Once(ctx, t, "users", func() (id int64, err error) {
			i, err := liveInvitation(context.Background(), t, hash, t.Now())
			switch {
			case err != nil:
				return 0, err
			case i.UserID != 0:
				return i.UserID, errors.Join(setPassword(t, i.UserID, passwordHash), revokeAccess(t, i.UserID))
			}
			id, err = addUser(t, name, passwordHash, i.Admin)
			return id, errors.Join(err, t.Exec(`UPDATE invitations SET places = places - 1 WHERE id = ?`, i.ID))
		})
		return err
	})
}

// Joined returns the name of the account for which the form of ctx has used an
// invitation, or [errs.ErrNotFound].
func (q *Queries) Joined(ctx context.Context) (name string, err error) {
	id, err := formdb.Added(ctx, q.db, "users")
	if err == nil {
		err = q.db.Get(ctx, `SELECT name FROM users WHERE id = ?`, []any{id}, &name)
	}
	return name, err
}

// DropInvitation ends an invitation, if it is still there.
func (q *Queries) DropInvitation(ctx context.Context, id int64) error {
	return q.db.Exec(ctx, `DELETE FROM invitations WHERE id = ?`, id)
}

func dropInvitationsBy(t *sqlite.Tx, inviterID int64) error {
	return t.Exec(`DELETE FROM invitations WHERE inviter_id = ?`, inviterID)
}
