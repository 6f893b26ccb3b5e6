package httpx

import (
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/accountdb"
)

// A mode is how the archive treats people who are not signed in. It is found
// for each request, because the first account changes it.
type mode int

const (
	withAccounts mode = iota // they may read, unless the archive is private
	loginFree                // on loopback, with no accounts: they may do anything
	openToAll                // on the network, with no accounts: they may write
)

// A visitor is whoever sent a request. The zero visitor is signed out.
type visitor struct {
	server     *server
	mode       mode
	actor      account.Actor
	credential accountdb.Credential // zero unless they are signed in
	source     source
	requestID  string
	// err is why their token is no good, or why they could not be looked up.
	err error
}

const visitorKey = "visitor"

func visitorOf(c echo.Context) *visitor { return c.Get(visitorKey).(*visitor) }

// Actor returns who is asking.
func Actor(c echo.Context) account.Actor { return visitorOf(c).actor }

// Credential returns the session or token of whoever is asking, or the zero one.
func Credential(c echo.Context) accountdb.Credential { return visitorOf(c).credential }

// Network names where a request came from, for a limit by address.
func Network(c echo.Context) string { return visitorOf(c).source.network() }

// identify finds out who is asking.
func (s *server) identify(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := visitorOf(c)
		switch exist, err := s.Accounts.Exist(c.Request().Context()); {
		case err != nil:
			v.err = err
		case exist:
			v.credential, v.err = s.credential(c)
			v.actor = account.ActorOf(v.credential.User)
		case s.Open:
			v.mode, v.actor = openToAll, account.Stranger
		case !s.Reachable:
			if err := checkLocal(c.Request()); err != nil {
				return err
			}
			v.mode, v.actor = loginFree, account.Keeper
		}
		return next(c)
	}
}

// credential returns a request's token or session. A script is told that its
// token is bad; a browser with a dead session is just signed out.
func (s *server) credential(c echo.Context) (accountdb.Credential, error) {
	ctx := c.Request().Context()
	if scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return s.Accounts.Check(ctx, accountdb.Token, strings.TrimSpace(token))
	}
	secret := cookie(c, sessionCookie(c))
	if secret == "" {
		return accountdb.Credential{}, nil
	}
	session, err := s.Accounts.Check(ctx, accountdb.Session, secret)
	if errs.KindOf(err) == errs.Unauthenticated {
		err = nil
	}
	return session, err
}
