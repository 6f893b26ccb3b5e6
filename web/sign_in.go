package web

import (
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/templates"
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
func (s *server) setSession(c echo.Context, secret string) error {
	v, age := visitorOf(c), int(archive.SessionLife.Seconds())
	if v.credential.Kind == archive.Session {
		if err := s.accounts.Revoke(c.Request().Context(), v.actor, v.credential.ID); err != nil {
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

// localURL returns an address if it is on this site, and else the first page's.
func localURL(address string) string {
	isOdd := func(r rune) bool { return r == '\\' || unicode.IsControl(r) } // browsers mend these into //
	if !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.ContainsFunc(address, isOdd) {
		return "/"
	}
	return address
}

func (s *server) signInPage(c echo.Context) error {
	next := localURL(c.QueryParam("next"))
	if s.actor(c).ID != 0 {
		return c.Redirect(http.StatusSeeOther, next)
	}
	return s.renderSecret(c, http.StatusOK, templates.SignInPage(templates.SignIn{Next: next}))
}

// askToSignIn answers a signed-out browser with the sign-in form, which leads on
// to what it asked for. A form that it sent is kept.
func (s *server) askToSignIn(c echo.Context, r route) error {
	ask := func(view templates.SignIn) error {
		return s.renderSecret(c, http.StatusUnauthorized, templates.SignInPage(view))
	}
	request := c.Request()
	lost := templates.SignIn{Next: cameFrom(request), Error: "you are signed out, so nothing was saved: sign in, and send it again"}
	switch {
	case r.method == http.MethodGet:
		return ask(templates.SignIn{Next: request.URL.RequestURI()})
	case r.access != writer || request.ContentLength < 0 || request.ContentLength > maxKeptForm:
		return ask(lost) // a password, above all, is never sent back
	}
	return s.porch.receive(c, func(c echo.Context) error {
		return ask(templates.SignIn{Kept: keepForm(c.Request()), Next: lost.Next, Error: lost.Error})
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
	return localURL(page.RequestURI())
}

func (s *server) signInForm(c echo.Context) error {
	ctx := c.Request().Context()
	view := templates.SignIn{Name: c.FormValue("name"), Next: localURL(c.FormValue("next")), Kept: keptForm(c)}
	var secret string
	err := archive.Errorf(archive.Invalid, "give your name and your password")
	if password := c.Request().PostFormValue("password"); view.Name != "" && password != "" {
		err = s.guesses.try(c, view.Name, func() (err error) {
			secret, err = s.accounts.SignIn(ctx, view.Name, password, browserName(c.Request()))
			return err
		})
	}
	if err != nil {
		var status int
		status, view.Error = s.report(c, err)
		return s.renderSecret(c, status, templates.SignInPage(view))
	}
	if err := s.enter(c, secret); err != nil {
		return err
	}
	if view.Kept != nil {
		return s.offerAgain(c, view.Kept, nil)
	}
	return c.Redirect(http.StatusSeeOther, view.Next)
}

// enter signs the browser in, from this very request on.
func (s *server) enter(c echo.Context, secret string) error {
	session, err := s.accounts.Check(c.Request().Context(), archive.Session, secret)
	if err != nil {
		return err
	}
	if err := s.setSession(c, secret); err != nil {
		return err
	}
	v := visitorOf(c)
	v.credential, v.actor = session, archive.ActorOf(session.User)
	return nil
}

func (s *server) signOutForm(c echo.Context) error {
	if err := s.setSession(c, ""); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/")
}

// browserName says enough of a browser for its owner to know it in a list.
func browserName(r *http.Request) string {
	first := func(fallback string, marks ...string) string { // each is "mark=name"
		for _, pair := range marks {
			if mark, name, _ := strings.Cut(pair, "="); strings.Contains(r.UserAgent(), mark) {
				return name
			}
		}
		return fallback
	}
	// Browsers claim to be one another, so the order matters.
	return first("A browser", "Edg=Edge", "Firefox=Firefox", "FxiOS=Firefox", "Chrome=Chrome", "CriOS=Chrome", "Safari=Safari") +
		first("", "Android= on Android", "iPhone= on an iPhone", "iPad= on an iPad", "Windows= on Windows", "Mac OS= on a Mac", "CrOS= on ChromeOS", "Linux= on Linux")
}
