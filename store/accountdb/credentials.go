package accountdb

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A CredentialKind tells a browser's session from a script's token.
type CredentialKind string

// The kinds of credential.
const (
	Session CredentialKind = "session"
	Token   CredentialKind = "token"
)

// maxSessions is how many browsers stay signed in to one account.
const maxSessions = 50

// A Credential is a secret that stands for a user.
type Credential struct {
	ID        int64
	User      User
	Kind      CredentialKind
	Label     string
	CreatedAt time.Time
	UsedAt    time.Time // zero until its first use
	ExpiresAt time.Time
}

const selectCredentials = `
	SELECT ` + userColumns + `, c.id, c.kind, c.label, c.created_at, c.used_at, c.expires_at
	FROM credentials AS c JOIN users ON users.id = c.user_id `

func scanCredential(rows *sql.Rows) (c Credential, err error) {
	c.User, err = scanUserAnd(rows, &c.ID, &c.Kind, &c.Label, sqlite.AsTime(&c.CreatedAt), sqlite.AsTime(&c.UsedAt), sqlite.AsTime(&c.ExpiresAt))
	return c, err
}

// Credential returns the credential whose secret has a hash, even if it has expired.
func (q *Queries) Credential(ctx context.Context, hash []byte) (Credential, error) {
	return sqlite.One(ctx, q.db, scanCredential, selectCredentials+`WHERE c.hash = ? AND NOT users.disabled`, hash)
}

// Credentials returns a user's live credentials of a kind, newest first.
func (q *Queries) Credentials(ctx context.Context, userID int64, kind CredentialKind) ([]Credential, error) {
	return sqlite.All(ctx, q.db, scanCredential, selectCredentials+`WHERE c.user_id = ? AND c.kind = ? AND c.expires_at > ? ORDER BY c.id DESC`,
		userID, string(kind), q.db.Now().UnixMicro())
}

// AddCredential keeps a credential, if its user is still enabled and still has
// the password that was checked. Otherwise it returns [errs.ErrNotFound].
func (q *Queries) AddCredential(ctx context.Context, c Credential, hash []byte, passwordHash string) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		now := t.Now().UnixMicro()
		id, err := insertSecret(ctx, t, "credentials", func() (int64, error) {
			return t.Insert(`
				INSERT INTO credentials (hash, user_id, kind, label, created_at, used_at, expires_at)
				SELECT ?, id, ?, ?, ?, 0, ? FROM users WHERE id = ? AND password = ? AND NOT disabled`,
				hash, string(c.Kind), c.Label, now, c.ExpiresAt.UnixMicro(), c.User.ID, passwordHash)
		})
		if err == nil && id == 0 {
			return errs.ErrNotFound
		}
		return errors.Join(err, t.Exec(`
			DELETE FROM credentials WHERE user_id = ?1 AND (expires_at <= ?2 OR id IN (
				SELECT id FROM credentials WHERE user_id = ?1 AND kind = 'session' ORDER BY id DESC LIMIT -1 OFFSET ?3))`,
			c.User.ID, now, maxSessions))
	})
}

var errSecretMade = errs.Errorf(errs.Conflict, "this form was sent before, and its secret cannot be shown again: revoke what it made if you missed it, and send the form again for another")

// insertSecret is [formdb.Once] for a row that holds the hash of a new secret. It
// refuses a second sending, whose secret would not be the one that is stored.
func insertSecret(ctx context.Context, t *sqlite.Tx, table string, insert func() (int64, error)) (int64, error) {
	id, repeated, err := formdb.Once(ctx, t, table, insert)
	if repeated {
		return 0, errSecretMade
	}
	return id, err
}

// TouchCredential notes that a credential is in use.
func (q *Queries) TouchCredential(ctx context.Context, id int64) error {
	return q.db.Exec(ctx, `UPDATE credentials SET used_at = ? WHERE id = ?`, q.db.Now().UnixMicro(), id)
}

// DropCredential ends one of a user's credentials, if it is still there.
func (q *Queries) DropCredential(ctx context.Context, userID, id int64) error {
	return q.db.Exec(ctx, `DELETE FROM credentials WHERE id = ? AND user_id = ?`, id, userID)
}
