package httpx

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/templates/accountview"
)

// sessionCookie returns the cookie's name. Over HTTPS the prefix stops a
// neighbouring host, or plain HTTP, from planting one.
func sessionCookie(c echo.Context) string {
	if visitorOf(c).source.secure {
		return "__Host-archive_session"
	}
	return "archive_session"
}

// setSession gives the browser a session, or takes it away if the secret is
// empty. The session that it had ends.
func setSession(c echo.Context, secret string) error {
	v, age := visitorOf(c), int(account.SessionLife.Seconds())
	if v.credential.Kind == accountdb.Session {
		if err := v.server.Accounts.Revoke(c.Request().Context(), v.actor, v.credential.ID); err != nil {
			return err
		}
	}
	if secret == "" {
		age = -1
	}
	c.SetCookie(&http.Cookie{
		Name: sessionCookie(c), Value: secret, Path: "/", MaxAge: age,
		HttpOnly: true, Secure: v.source.secure, SameSite: http.SameSiteLaxMode,
	})
	return nil
}

// SignIn gives the browser a session, which counts from this very request on.
func SignIn(c echo.Context, secret string) error {
	v := visitorOf(c)
	session, err := v.server.Accounts.Check(c.Request().Context(), accountdb.Session, secret)
	if err != nil {
		return err
	}
	if err := setSession(c, secret); err != nil {
		return err
	}
	v.credential, v.actor = session, account.ActorOf(session.User)
	return nil
}

// SignOut ends the browser's session.
func SignOut(c echo.Context) error {
	ForgetPages(c)
	return setSession(c, "")
}

// askToSignIn answers a signed-out browser with the sign-in form, which leads on
// to what it asked for. A form that it sent is kept.
func (s *server) askToSignIn(c echo.Context, r Route) error {
	ask := func(view accountview.SignIn) error {
		return RenderSecret(c, http.StatusUnauthorized, accountview.SignInPage(view))
	}
	request := c.Request()
	lost := accountview.SignIn{Next: cameFrom(request), Error: "you are signed out, so nothing was saved: sign in, and send it again"}
	switch {
	case r.method == http.MethodGet:
		return ask(accountview.SignIn{Next: request.URL.RequestURI()})
	case r.access == Member || r.streams || request.ContentLength < 0 || request.ContentLength > maxKeptForm:
		return ask(lost) // a password, above all, is never sent back
	}
	return s.formGate.receive(c, func(c echo.Context) error {
		return ask(accountview.SignIn{Kept: keepForm(c.Request()), Next: lost.Next, Error: lost.Error})
	})
}

// returnURL returns where signing in from this page should lead.
func returnURL(c echo.Context) string {
	if r := c.Request(); r.Method == http.MethodGet && c.Path() != "/sign-in" && !strings.Contains(c.Path(), ":secret") {
		return r.URL.RequestURI()
	}
	return ""
}

// cameFrom returns the address of the page that sent a form.
func cameFrom(r *http.Request) string {
	page, err := url.Parse(r.Referer())
	if err != nil {
		return "/"
	}
	return LocalURL(page.RequestURI())
}

// Submitter returns the name that this browser last signed a form with.
func Submitter(c echo.Context) string { return cookie(c, "submitter") }

// RememberSubmitter has the browser keep the name that a form was signed with.
func RememberSubmitter(c echo.Context, fields url.Values) {
	if name := fields.Get("submitter"); fields.Has("submitter") && name != cookie(c, "submitter") {
		c.SetCookie(&http.Cookie{
			Name: "submitter", Value: url.PathEscape(name), Path: "/",
			MaxAge: 365 * 24 * 60 * 60, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		})
	}
}
