// Package account knows who may get in: users, their sessions and API tokens, and
// invitations. Every other use case is told who asks as an [Actor].
package account

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/internal/account/password"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

const maxPassword = 256 // characters

// Accounts are the use cases of one archive's accounts.
type Accounts struct {
	db     *accountdb.Queries
	now    func() time.Time
	recent atomic.Pointer[cache]
}

// New returns the accounts in an open file.
func New(db *sqlite.DB) *Accounts { return &Accounts{db: accountdb.New(db), now: db.Now} }

// CheckNewName returns a name as it would be kept, if a new account can have it.
func (a *Accounts) CheckNewName(ctx context.Context, entered string) (string, error) {
	name, err := typed.Line("name", entered, typed.MaxPerson)
	if err != nil {
		return "", err
	}
	first, _ := utf8.DecodeRuneInString(name)
	if !startsName(first) || strings.ContainsFunc(name, isStray) {
		return "", errs.Errorf(errs.Invalid, "a name starts with a letter or a digit, and may also hold spaces and any of . - _ ' @ +")
	}
	switch holder, _, err := a.db.UserNamed(ctx, name); {
	case err == nil:
		return "", nameTaken(holder.Name)
	case !errors.Is(err, errs.ErrNotFound):
		return "", err
	}
	return name, nil
}

func startsName(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit) }

func isStray(r rune) bool {
	return !startsName(r) && !unicode.Is(unicode.Mark, r) && !strings.ContainsRune(" .-_'’@+", r)
}

func nameTaken(name string) error {
	return errs.Errorf(errs.Conflict, "there is already an account named %s", name)
}

func hashNewPassword(ctx context.Context, entered string) (string, error) {
	if n := utf8.RuneCountInString(entered); n < accountdb.MinPassword || n > maxPassword {
		return "", errs.Errorf(errs.Invalid, "a password takes %d to %d characters, and this one has %d", accountdb.MinPassword, maxPassword, n)
	}
	return password.Hash(ctx, entered)
}

func requireAdmin(by Actor) error {
	if !by.Admin {
		return errs.Errorf(errs.Forbidden, "only an admin can manage accounts")
	}
	return nil
}

// Add makes an account.
func (a *Accounts) Add(ctx context.Context, by Actor, name, secret string, admin bool) (accountdb.User, error) {
	if err := requireAdmin(by); err != nil {
		return accountdb.User{}, err
	}
	name, err := a.CheckNewName(ctx, name)
	if err != nil {
		return accountdb.User{}, err
	}
	hash, err := hashNewPassword(ctx, secret)
	if err != nil {
		return accountdb.User{}, err
	}
	defer a.dropCache()
	switch err := a.db.AddUser(ctx, name, hash, admin); {
	case errors.Is(err, accountdb.ErrNameTaken):
		return accountdb.User{}, nameTaken(name)
	case err != nil:
		return accountdb.User{}, err
	}
	return a.Named(ctx, name)
}

// Named returns the account with a name.
func (a *Accounts) Named(ctx context.Context, name string) (accountdb.User, error) {
	u, _, err := a.db.UserNamed(ctx, name)
	return u, errs.Missing(err, "there is no account named %q", name)
}

// List returns every account, by name.
func (a *Accounts) List(ctx context.Context, by Actor) ([]accountdb.User, error) {
	if err := requireAdmin(by); err != nil {
		return nil, err
	}
	return a.db.Users(ctx)
}

// managed returns an account that the actor may change. That is never their
// own, so the last admin cannot lock everyone out with one click.
func (a *Accounts) managed(ctx context.Context, by Actor, id int64) (accountdb.User, error) {
	if err := requireAdmin(by); err != nil {
		return accountdb.User{}, err
	}
	if id == by.ID && id != 0 {
		return accountdb.User{}, errs.Errorf(errs.Invalid, "you cannot do that to your own account: ask another admin")
	}
	u, err := a.db.User(ctx, id)
	return u, errs.Missing(err, "there is no account %d", id)
}

// SetDisabled shuts a user out, or lets them sign in again. Their work stays.
func (a *Accounts) SetDisabled(ctx context.Context, by Actor, id int64, disabled bool) error {
	if _, err := a.managed(ctx, by, id); err != nil {
		return err
	}
	defer a.dropCache()
	return a.db.SetDisabled(ctx, id, disabled)
}

// SetAdmin makes a user an admin, or a member.
func (a *Accounts) SetAdmin(ctx context.Context, by Actor, id int64, admin bool) error {
	if _, err := a.managed(ctx, by, id); err != nil {
		return err
	}
	defer a.dropCache()
	return a.db.SetAdmin(ctx, id, admin)
}

// ResetPassword gives a user a new password. The old one may have been stolen,
// so their sessions and tokens end.
func (a *Accounts) ResetPassword(ctx context.Context, by Actor, id int64, secret string) error {
	if _, err := a.managed(ctx, by, id); err != nil {
		return err
	}
	hash, err := hashNewPassword(ctx, secret)
	if err != nil {
		return err
	}
	defer a.dropCache()
	return a.db.ResetPassword(ctx, id, hash)
}
