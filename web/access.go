package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
)

// A mode is how the archive treats people who are not signed in. It is found
// for each request, because the first account changes it.
type mode int

const (
	withAccounts mode = iota // they may read, unless the archive is private
	loginFree                // on loopback, with no accounts: they keep the archive
	openToAll                // on the network, with no accounts: they may write
)

// A visitor is whoever sent a request. The zero visitor is signed out.
type visitor struct {
	mode       mode
	actor      archive.Actor
	credential archive.Credential // zero unless they are signed in
	source     source
	requestID  string
	// trouble is why their token is no good, or why they could not be looked up.
	trouble error
}

const visitorKey = "visitor"

func visitorOf(c echo.Context) *visitor { return c.Get(visitorKey).(*visitor) }

// actor returns who is asking.
func (s *server) actor(c echo.Context) archive.Actor { return visitorOf(c).actor }

// identify finds out who is asking.
func (s *server) identify(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := visitorOf(c)
		switch exist, err := s.accounts.Exist(c.Request().Context()); {
		case err != nil:
			v.trouble = err
		case exist:
			v.credential, v.trouble = s.credential(c)
			v.actor = archive.ActorOf(v.credential.User)
		case s.options.Open:
			v.mode, v.actor = openToAll, archive.Stranger
		case !s.options.Reachable():
			if err := checkLocal(c.Request()); err != nil {
				return err
			}
			v.mode, v.actor = loginFree, archive.Keeper
		}
		return next(c)
	}
}

// credential returns a request's token or session. A script is told that its
// token is bad; a browser with a dead session is just signed out.
func (s *server) credential(c echo.Context) (archive.Credential, error) {
	ctx := c.Request().Context()
	if scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return s.accounts.Check(ctx, archive.Token, strings.TrimSpace(token))
	}
	secret := cookie(c, sessionCookie(c))
	if secret == "" {
		return archive.Credential{}, nil
	}
	session, err := s.accounts.Check(ctx, archive.Session, secret)
	if archive.KindOf(err) == archive.Unauthenticated {
		err = nil
	}
	return session, err
}

// admit is the one place that decides whether a visitor may call a route.
func (s *server) admit(v *visitor, r route) error {
	signedOut := v.mode == withAccounts && v.actor.ID == 0
	switch {
	case r.access == anyone:
		return nil
	case v.trouble != nil:
		return v.trouble
	case r.access == reader && !s.options.Private:
		return nil
	case r.access == reader && signedOut:
		return archive.Errorf(archive.Unauthenticated, "this archive is private: sign in, or send an API token")
	case signedOut, r.access == member && v.actor.ID == 0:
		return archive.Errorf(archive.Unauthenticated, "this needs an account: sign in, or send an API token")
	case r.access == reader, r.access == writer:
		return nil
	case v.credential.Kind == archive.Token && !strings.HasPrefix(r.path, "/api/"):
		// So a token that leaks cannot be turned into another way in.
		return archive.Errorf(archive.Forbidden, "an API token cannot do this: sign in with a browser")
	case r.access == member, r.access == admin && v.actor.Admin:
		return nil
	}
	return archive.Errorf(archive.Forbidden, "only an admin can do this")
}

// guarded returns a route's handler behind its checks.
func (s *server) guarded(r route) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := visitorOf(c)
		err := s.admit(v, r)
		switch {
		case archive.KindOf(err) == archive.Unauthenticated && v.trouble == nil && !wantsJSON(c.Request()):
			return s.askToSignIn(c, r)
		case err != nil:
			return err
		case r.method == http.MethodGet:
			return r.handle(c)
		case r.access == writer:
			return s.lobby.receive(c, r.handle)
		}
		return s.porch.receive(c, r.handle)
	}
}
