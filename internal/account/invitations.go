package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/accountdb"
)

const (
	resetDays      = 2
	deadInvitation = "this link has expired, is used up or was revoked: ask an admin for a new one"
)

// An Offer is what an admin asks of a new invitation.
type Offer struct {
	Label        string
	Admin        bool
	Places, Days int
}

// Invite makes an invitation, and returns the secret of its link.
func (a *Accounts) Invite(ctx context.Context, by Actor, offer Offer) (string, error) {
	if err := requireAdmin(by); err != nil {
		return "", err
	}
	switch {
	case offer.Places < 1 || offer.Places > accountdb.MaxPlaces:
		return "", errs.Errorf(errs.Invalid, "the number of people must be from 1 to %d", accountdb.MaxPlaces)
	case offer.Admin && offer.Places > 1:
		return "", errs.Errorf(errs.Invalid, "a link that makes an admin is for one person")
	}
	if !offer.Admin {
		// The first account ends the right of whoever is at the machine to manage it.
		if exist, err := a.db.HasUsers(ctx); err != nil || !exist {
			return "", cmp.Or(err, errs.Errorf(errs.Conflict, "the archive has no admin yet, so the first member to join would lock its owner out: make an admin's account first"))
		}
	}
	return a.invite(ctx, accountdb.Invitation{Label: offer.Label, InviterID: by.ID, Admin: offer.Admin, Places: offer.Places}, offer.Days)
}

// InviteBack makes an invitation with which a user chooses a new password, and
// returns the secret of its link.
func (a *Accounts) InviteBack(ctx context.Context, by Actor, id int64) (string, error) {
	u, err := a.managed(ctx, by, id)
	if err != nil {
		return "", err
	}
	if u.Disabled {
		return "", errs.Errorf(errs.Invalid, "the account of %s is disabled: enable it first", u.Name)
	}
	return a.invite(ctx, accountdb.Invitation{InviterID: by.ID, UserID: id, Places: 1}, resetDays)
}

func (a *Accounts) invite(ctx context.Context, i accountdb.Invitation, days int) (string, error) {
	var failures [2]error
	i.Label, failures[0] = typed.Line("label", i.Label, accountdb.MaxLabel)
	i.ExpiresAt, failures[1] = a.inDays(days)
	if err := errors.Join(failures[:]...); err != nil {
		return "", err
	}
	secret := rand.Text()
	if err := a.db.AddInvitation(ctx, i, hashSecret(secret)); err != nil {
		return "", err
	}
	return secret, nil
}

// Invitations returns the invitations that still work, newest first.
func (a *Accounts) Invitations(ctx context.Context, by Actor) ([]accountdb.Invitation, error) {
	if err := requireAdmin(by); err != nil {
		return nil, err
	}
	return a.db.Invitations(ctx)
}

// RevokeInvitation ends an invitation.
func (a *Accounts) RevokeInvitation(ctx context.Context, by Actor, id int64) error {
	if err := requireAdmin(by); err != nil {
		return err
	}
	return a.db.DropInvitation(ctx, id)
}

// Invitation returns the invitation with a secret, while it works.
func (a *Accounts) Invitation(ctx context.Context, link string) (accountdb.Invitation, error) {
	i, err := a.db.Invitation(ctx, hashSecret(link))
	return i, errs.Missing(err, deadInvitation)
}

// Join accepts an invitation, and returns the secret of a first session. The
// name counts only for a new account.
func (a *Accounts) Join(ctx context.Context, link, name, secret, browser string) (string, error) {
	name, err := a.useInvitation(ctx, link, name, secret)
	if err != nil {
		// After a double click, the browser sees only the reply to the second sending.
		var notJoined error
		if name, notJoined = a.db.Joined(ctx); notJoined != nil {
			return "", err
		}
	}
	return a.SignIn(ctx, name, secret, browser)
}

// useInvitation makes an account or sets its password, and returns its name.
func (a *Accounts) useInvitation(ctx context.Context, link, name, secret string) (string, error) {
	i, err := a.Invitation(ctx, link)
	if err != nil {
		return "", err
	}
	if i.UserID != 0 {
		name = i.UserName
	} else if name, err = a.CheckNewName(ctx, name); err != nil {
		return "", err
	}
	hash, err := hashNewPassword(ctx, secret)
	if err != nil {
		return "", err
	}
	err = a.db.UseInvitation(ctx, hashSecret(link), name, hash)
	a.dropCache()
	if errors.Is(err, accountdb.ErrNameTaken) {
		return "", nameTaken(name)
	} else if err != nil {
		return "", errs.Missing(err, deadInvitation)
	}
	return name, nil
}
