package httpx

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/accountdb"
)

// An Access is what a route asks of whoever calls it.
type Access int

// The levels of access.
const (
	_      Access = iota // so that a route cannot leave it out
	Anyone               // even in a private archive
	Reader               // needs an account only in a private archive
	Writer               // needs an account, once the archive has any
	Member               // is about the visitor's own account
	Admin
)

// A Route is an address, who may call it, and its handler. Its path is a pattern
// of Echo's, such as "/submissions/:id".
type Route struct {
	method, path string
	access       Access
	handle       echo.HandlerFunc
	streams      bool
}

// Get returns a route for GET and HEAD.
func Get(path string, access Access, handle echo.HandlerFunc) Route {
	return Route{http.MethodGet, path, access, handle, false}
}

// Post returns a route for POST.
func Post(path string, access Access, handle echo.HandlerFunc) Route {
	return Route{http.MethodPost, path, access, handle, false}
}

// PostStream returns a route for POST whose handler reads the body as it arrives,
// and bounds it itself.
func PostStream(path string, access Access, handle echo.HandlerFunc) Route {
	return Route{http.MethodPost, path, access, handle, true}
}

// Delete returns a route for DELETE.
func Delete(path string, access Access, handle echo.HandlerFunc) Route {
	return Route{http.MethodDelete, path, access, handle, false}
}

// With returns a handler that finds what the request names, and passes it to handle.
func With[T any](find func(echo.Context) (T, error), handle func(echo.Context, T) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		found, err := find(c)
		if err != nil {
			return err
		}
		return handle(c, found)
	}
}

// WithID is [With] for the number in a path's ":id".
func WithID(handle func(echo.Context, int64) error) echo.HandlerFunc {
	return With(func(c echo.Context) (int64, error) { return PathNumber(c, "id") }, handle)
}

// admit is the one place that decides whether a visitor may call a route.
func (s *server) admit(v *visitor, r Route) error {
	signedOut := v.mode == withAccounts && v.actor.ID == 0
	switch {
	case r.access == Anyone:
		return nil
	case v.err != nil:
		return v.err
	case r.access == Reader && !s.Private:
		return nil
	case r.access == Reader && signedOut:
		return errs.Errorf(errs.Unauthenticated, "this archive is private: sign in, or send an API token")
	case signedOut, r.access == Member && v.actor.ID == 0:
		return errs.Errorf(errs.Unauthenticated, "this needs an account: sign in, or send an API token")
	case r.access == Reader, r.access == Writer:
		return nil
	case v.credential.Kind == accountdb.Token && !strings.HasPrefix(r.path, "/api/"):
		// So a token that leaks cannot be turned into another way in.
		return errs.Errorf(errs.Forbidden, "an API token cannot do this: sign in with a browser")
	case r.access == Member, r.access == Admin && v.actor.Admin:
		return nil
	}
	return errs.Errorf(errs.Forbidden, "only an admin can do this")
}

// guarded returns a route's handler behind its checks.
func (s *server) guarded(r Route) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := visitorOf(c)
		err := s.admit(v, r)
		switch {
		case errs.KindOf(err) == errs.Unauthenticated && v.err == nil && !WantsJSON(c.Request()):
			return s.askToSignIn(c, r)
		case err != nil:
			return err
		case r.method == http.MethodGet, r.streams:
			return r.handle(c)
		case r.access == Writer:
			return s.uploadGate.receive(c, once(c, r.handle))
		}
		return s.formGate.receive(c, once(c, r.handle))
	}
}
