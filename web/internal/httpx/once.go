package httpx

import (
	"context"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// A form that holds ui.SendOnce takes effect once. That component puts a random
// key in the form each time it is drawn. The key, the fields, the files and the
// sender together name one sending, so a form that was changed is a new one. The
// request's context carries that name to the write: see package formdb.
//
// A handler that has taken a form redirects, so that a reload sends nothing and
// shows what is stored now. Only a refusal is drawn in reply to a form.

// once returns a handler to call in the place of next, when the body has arrived.
func once(c echo.Context, next echo.HandlerFunc) echo.HandlerFunc {
	if strings.HasPrefix(c.Path(), "/api/") {
		return next
	}
	// The server keeps its own request, to finish with the connection's body.
	r := c.Request().WithContext(c.Request().Context())
	form := newFingerprint(r)
	r.Body = form
	c.SetRequest(r)
	return func(c echo.Context) error {
		if form.hasKey {
			// Leaving the page breaks off the request, whose work must not stop half way.
			ctx := context.WithoutCancel(c.Request().Context())
			c.SetRequest(c.Request().WithContext(formdb.WithKey(ctx, form.sum(Actor(c).ID))))
		}
		return next(c)
	}
}

// RedirectAfterErase answers a form that erases something, given how that went.
// What is gone already counts as erased, since the form may have come twice.
func RedirectAfterErase(c echo.Context, err error, address string) error {
	if sentTwice := errs.KindOf(err) == errs.NotFound && c.FormValue(ui.FormKeyField) != ""; err != nil && !sentTwice {
		return err
	}
	ForgetPages(c)
	return c.Redirect(http.StatusSeeOther, address)
}
