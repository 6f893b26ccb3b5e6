package accounts

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/templates/accountview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) accountPage(c echo.Context) error {
	return h.showAccount(c, nil)
}

// showAccount draws the page, with a token that was just made or why a form was refused.
func (h *handler) showAccount(c echo.Context, refusal error) error {
	ctx := c.Request().Context()
	view := accountview.Account{
		Site: httpx.SiteURL(c), Current: httpx.Credential(c).ID,
		PasswordChanged: c.QueryParam("changed") == "password",
	}
	if secret := httpx.Secret(c); secret != "" && h.accounts.IsLive(ctx, secret) {
		view.NewToken = secret
	}
	if refusal != nil {
		view.Label = c.FormValue("label")
	}
	var failed [2]error
	view.Sessions, failed[0] = h.accounts.Credentials(ctx, httpx.Actor(c), accountdb.Session)
	view.Tokens, failed[1] = h.accounts.Credentials(ctx, httpx.Actor(c), accountdb.Token)
	if err := errors.Join(failed[:]...); err != nil {
		return err
	}
	var status int
	status, view.Error = httpx.FormStatus(c, refusal)
	return httpx.RenderSecret(c, status, accountview.AccountPage(view))
}

func (h *handler) passwordForm(c echo.Context) error {
	session := httpx.Credential(c)
	password, err := newPassword(c)
	if err == nil && password == "" {
		err = errs.Errorf(errs.Invalid, "give a new password")
	}
	if err == nil {
		err = h.passwords.try(c, session.User.Name, func() error {
			return h.accounts.ChangePassword(c.Request().Context(), session, c.Request().PostFormValue("current"), password)
		})
	}
	if err != nil {
		return h.showAccount(c, err)
	}
	return c.Redirect(http.StatusSeeOther, "/account?changed=password")
}

func (h *handler) tokenForm(c echo.Context) error {
	token, err := h.accounts.NewToken(c.Request().Context(), httpx.Actor(c), c.FormValue("label"), httpx.FormNumber(c, "days"))
	if err != nil {
		return h.showAccount(c, err)
	}
	return httpx.RedirectWithSecret(c, "/account", token)
}

func (h *handler) revokeForm(c echo.Context, id int64) error {
	if err := h.accounts.Revoke(c.Request().Context(), httpx.Actor(c), id); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/account")
}
