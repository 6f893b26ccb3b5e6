package account

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/account/password"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/store/formdb"
)

// SessionLife is how long a browser stays signed in.
const SessionLife = 30 * 24 * time.Hour

const maxTokens = 50

// tokenPrefix lets people, and scanners of leaked secrets, know a token.
const tokenPrefix = "archive_"

// ActorOf returns a user as an actor.
func ActorOf(u accountdb.User) Actor { return Actor{ID: u.ID, Name: u.Name, Admin: u.Admin} }

// verify returns the user that a name and a password belong to, and the
// password's hash. An unknown name gets the same answer, in the same time, as a
// wrong password.
func (a *Accounts) verify(ctx context.Context, name, secret string) (accountdb.User, string, error) {
	u, hash, err := a.db.UserNamed(ctx, name)
	if err != nil && !errors.Is(err, errs.ErrNotFound) {
		return accountdb.User{}, "", err
	}
	switch ok, err := password.Matches(ctx, hash, secret); {
	case err != nil:
		return accountdb.User{}, "", err
	case !ok:
		return accountdb.User{}, "", errs.Errorf(errs.Unauthenticated, "the name or the password is wrong")
	case u.Disabled:
		return accountdb.User{}, "", errs.Errorf(errs.Unauthenticated, "this account is disabled: ask an admin to enable it")
	}
	return u, hash, nil
}

// LoginKey returns a short key under which to count wrong passwords for a name,
// whether or not it has an account. A new password gives a new key, so the count
// starts again after a reset, even one by another process.
func (a *Accounts) LoginKey(ctx context.Context, name string) (string, error) {
	name = typed.NameKey(name)
	_, hash, err := a.db.UserNamed(ctx, name)
	if err != nil && !errors.Is(err, errs.ErrNotFound) {
		return "", err
	}
	return string(hashSecret(name + "\n" + hash)), nil
}

// SignIn starts a session in a browser, and returns its secret.
func (a *Accounts) SignIn(ctx context.Context, name, secret, browser string) (string, error) {
	u, hash, err := a.verify(ctx, name, secret)
	if err != nil {
		return "", err
	}
	return a.startSession(ctx, u, hash, browser)
}

func (a *Accounts) startSession(ctx context.Context, u accountdb.User, passwordHash, browser string) (string, error) {
	ctx = formdb.WithKey(ctx, "") // each sending of a form gets a session
	return a.issue(ctx, accountdb.Credential{User: u, Kind: accountdb.Session, Label: typed.Name(browser), ExpiresAt: a.now().Add(SessionLife)}, "", passwordHash)
}

func (a *Accounts) issue(ctx context.Context, c accountdb.Credential, prefix, passwordHash string) (string, error) {
	secret := prefix + rand.Text()
	switch err := a.db.AddCredential(ctx, c, hashSecret(secret), passwordHash); {
	case errors.Is(err, errs.ErrNotFound):
		return "", errs.Errorf(errs.Forbidden, "the account of %s is disabled, or has just been given a new password", c.User.Name)
	case err != nil:
		return "", err
	}
	return secret, nil
}

// ChangePassword changes the password of a session's user, and ends their
// other sessions.
func (a *Accounts) ChangePassword(ctx context.Context, session accountdb.Credential, current, next string) error {
	if _, _, err := a.verify(ctx, session.User.Name, current); errs.KindOf(err) == errs.Unauthenticated {
		return errs.Errorf(errs.Unauthenticated, "the current password is wrong")
	} else if err != nil {
		return err
	}
	hash, err := hashNewPassword(ctx, next)
	if err != nil {
		return err
	}
	defer a.dropCache()
	return a.db.ChangePassword(ctx, session.User.ID, hash, session.ID)
}

// NewToken makes an API token that acts as the actor, and returns its secret.
func (a *Accounts) NewToken(ctx context.Context, by Actor, label string, days int) (string, error) {
	label, labelErr := typed.Line("label", label, accountdb.MaxLabel)
	expires, daysErr := a.inDays(days)
	tokens, err := a.Credentials(ctx, by, accountdb.Token)
	if err := errors.Join(err, labelErr, daysErr); err != nil {
		return "", err
	}
	if len(tokens) >= maxTokens {
		return "", errs.Errorf(errs.Invalid, "an account holds at most %d tokens: revoke one first", maxTokens)
	}
	u, hash, err := a.db.UserNamed(ctx, by.Name)
	if err != nil {
		return "", errs.Missing(err, "a token needs an account")
	}
	return a.issue(ctx, accountdb.Credential{User: u, Kind: accountdb.Token, Label: label, ExpiresAt: expires}, tokenPrefix, hash)
}

func (a *Accounts) inDays(days int) (time.Time, error) {
	if days < 1 || days > accountdb.MaxDays {
		return time.Time{}, errs.Errorf(errs.Invalid, "the number of days must be from 1 to %d", accountdb.MaxDays)
	}
	return a.now().AddDate(0, 0, days), nil
}

// Credentials returns the actor's sessions or tokens, newest first.
func (a *Accounts) Credentials(ctx context.Context, by Actor, kind accountdb.CredentialKind) ([]accountdb.Credential, error) {
	return a.db.Credentials(ctx, by.ID, kind)
}

// Revoke ends one of the actor's sessions or tokens.
func (a *Accounts) Revoke(ctx context.Context, by Actor, id int64) error {
	defer a.dropCache()
	return a.db.DropCredential(ctx, by.ID, id)
}

// IsLive reports whether a token still works. Asking does not count as using it.
func (a *Accounts) IsLive(ctx context.Context, token string) bool {
	c, err := a.db.Credential(ctx, hashSecret(token))
	return err == nil && c.ExpiresAt.After(a.now())
}
