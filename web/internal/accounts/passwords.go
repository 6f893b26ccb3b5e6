package accounts

import (
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/throttle"
)

// A passwordThrottle limits wrong passwords. Right ones are never counted, so a class
// behind one address signs in freely.
type passwordThrottle struct {
	accounts *account.Accounts
	// The limit for one address and name is stricter than the limit for the name,
	// so one address cannot lock the name's owner out.
	byPair, byName, byNetwork *throttle.Throttle
	// checking lets one check run at a time, so that passwords sent together are
	// counted as they fail. Passwords are hashed one at a time in any case.
	checking chan struct{}
}

func newPasswordThrottle(accounts *account.Accounts) passwordThrottle {
	return passwordThrottle{
		accounts: accounts,
		byPair:   throttle.New(5, 5*time.Minute), byName: throttle.New(30, 15*time.Minute), byNetwork: throttle.New(100, 10*time.Minute),
		checking: make(chan struct{}, 1),
	}
}

// try runs a check of a name's password, unless too many have failed lately.
func (t passwordThrottle) try(c echo.Context, name string, check func() error) error {
	login, err := t.accounts.LoginKey(c.Request().Context(), name)
	if err != nil {
		return err
	}
	network := httpx.Network(c)
	pair := network + " " + login
	select {
	case t.checking <- struct{}{}:
		defer func() { <-t.checking }()
	case <-c.Request().Context().Done():
		return c.Request().Context().Err()
	}
	now := time.Now()
	if wait := max(t.byPair.Wait(pair, now), t.byName.Wait(login, now), t.byNetwork.Wait(network, now)); wait > 0 {
		return httpx.TooSoon(c, wait, "there have been too many wrong passwords")
	}
	err = check()
	if errs.KindOf(err) == errs.Unauthenticated {
		t.byPair.Charge(pair, now, 1)
		t.byName.Charge(login, now, 1)
		t.byNetwork.Charge(network, now, 1)
	}
	return err
}

// newPassword returns the password that a form has twice.
func newPassword(c echo.Context) (string, error) {
	password := c.Request().PostFormValue("password")
	if password != c.Request().PostFormValue("again") {
		return "", errs.Errorf(errs.Invalid, "the two passwords differ")
	}
	return password, nil
}
