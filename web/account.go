package web

import (
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/templates"
)

// renderSecret draws a page that no cache may keep, not even the browser's own.
func (s *server) renderSecret(c echo.Context, status int, page templ.Component) error {
	if status == http.StatusUnauthorized {
		c.Response().Header().Set("WWW-Authenticate", "Bearer")
	}
	c.Response().Before(func() { c.Response().Header().Set("Cache-Control", "no-store") })
	return s.render(c, status, page)
}

// outcome returns the status of a page that follows a form, and why the form
// was refused, if it was.
func (s *server) outcome(c echo.Context, refusal error) (status int, message string) {
	if refusal == nil {
		return http.StatusOK, ""
	}
	return s.report(c, refusal)
}

// formNumber reads a whole number in a form. Anything else is 0, which the use
// cases refuse with the range that they take.
func formNumber(c echo.Context, name string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(c.FormValue(name)))
	return n
}

// newPassword returns the password that a form has twice.
func newPassword(c echo.Context) (string, error) {
	password := c.Request().PostFormValue("password")
	if password != c.Request().PostFormValue("again") {
		return "", archive.Errorf(archive.Invalid, "the two passwords differ")
	}
	return password, nil
}

// siteURL returns the address at which the visitor reaches the archive.
func siteURL(c echo.Context) string {
	if visitorOf(c).source.secure {
		return "https://" + c.Request().Host
	}
	return "http://" + c.Request().Host
}

func (s *server) accountPage(c echo.Context) error {
	return s.showAccount(c, templates.Account{PasswordChanged: c.QueryParam("changed") == "password"}, nil)
}

func (s *server) showAccount(c echo.Context, view templates.Account, refusal error) error {
	ctx, v := c.Request().Context(), visitorOf(c)
	view.Site, view.Current = siteURL(c), v.credential.ID
	var errs [2]error
	view.Sessions, errs[0] = s.accounts.Credentials(ctx, v.actor, archive.Session)
	view.Tokens, errs[1] = s.accounts.Credentials(ctx, v.actor, archive.Token)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	var status int
	status, view.Error = s.outcome(c, refusal)
	return s.renderSecret(c, status, templates.AccountPage(view))
}

func (s *server) passwordForm(c echo.Context) error {
	session := visitorOf(c).credential
	password, err := newPassword(c)
	if err == nil && password == "" {
		err = archive.Errorf(archive.Invalid, "give a new password")
	}
	if err == nil {
		err = s.guesses.try(c, session.User.Name, func() error {
			return s.accounts.ChangePassword(c.Request().Context(), session, c.Request().PostFormValue("current"), password)
		})
	}
	if err != nil {
		return s.showAccount(c, templates.Account{}, err)
	}
	return c.Redirect(http.StatusSeeOther, "/account?changed=password")
}

func (s *server) tokenForm(c echo.Context) error {
	label := c.FormValue("label")
	token, err := s.accounts.NewToken(c.Request().Context(), s.actor(c), label, formNumber(c, "days"))
	if err != nil {
		return s.showAccount(c, templates.Account{Label: label}, err)
	}
	return s.showAccount(c, templates.Account{NewToken: token}, nil)
}

func (s *server) revokeForm(c echo.Context) error {
	id, err := pathNumber(c, "id")
	if err != nil {
		return err
	}
	if err := s.accounts.Revoke(c.Request().Context(), s.actor(c), id); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/account")
}
