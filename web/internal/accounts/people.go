package accounts

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/templates"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) peoplePage(c echo.Context) error { return h.showPeople(c, templates.People{}, nil) }

func (h *handler) showPeople(c echo.Context, view templates.People, refusal error) error {
	ctx := c.Request().Context()
	var failed [2]error
	view.Users, failed[0] = h.accounts.List(ctx, httpx.Actor(c))
	view.Invitations, failed[1] = h.accounts.Invitations(ctx, httpx.Actor(c))
	if err := errors.Join(failed[:]...); err != nil {
		return err
	}
	var status int
	status, view.Error = httpx.FormStatus(c, refusal)
	return httpx.RenderSecret(c, status, templates.PeoplePage(view))
}

// showLink shows a new invitation's link, this once.
func (h *handler) showLink(c echo.Context, secret string) error {
	invitation, err := h.accounts.Invitation(c.Request().Context(), secret)
	return h.showPeople(c, templates.People{NewLink: httpx.SiteURL(c) + templates.JoinURL(secret), NewInvitation: invitation}, err)
}

func (h *handler) personForm(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return err
	}
	ctx, by := c.Request().Context(), httpx.Actor(c)
	switch do := c.FormValue("do"); do {
	case "disable", "enable":
		err = h.accounts.SetDisabled(ctx, by, id, do == "disable")
	case "promote", "demote":
		err = h.accounts.SetAdmin(ctx, by, id, do == "promote")
	case "reset":
		var secret string
		if secret, err = h.accounts.InviteBack(ctx, by, id); err == nil {
			return h.showLink(c, secret)
		}
	default:
		err = errs.Errorf(errs.Invalid, "choose what to do with the account")
	}
	if err != nil {
		return h.showPeople(c, templates.People{}, err)
	}
	return c.Redirect(http.StatusSeeOther, "/people")
}

func (h *handler) inviteForm(c echo.Context) error {
	offer := account.Offer{
		Label: c.FormValue("label"), Admin: c.FormValue("role") == "admin",
		Places: httpx.FormNumber(c, "people"), Days: httpx.FormNumber(c, "days"),
	}
	secret, err := h.accounts.Invite(c.Request().Context(), httpx.Actor(c), offer)
	if err != nil {
		return h.showPeople(c, templates.People{Typed: offer}, err)
	}
	return h.showLink(c, secret)
}

func (h *handler) revokeInvitationForm(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return err
	}
	if err := h.accounts.RevokeInvitation(c.Request().Context(), httpx.Actor(c), id); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/people")
}

func (h *handler) joinPage(c echo.Context) error { return h.showJoin(c, nil) }

func (h *handler) showJoin(c echo.Context, refusal error) error {
	// The page's address is a secret, so it must not travel as a referrer.
	c.Response().Header().Set("Referrer-Policy", "strict-origin")
	invitation, err := h.accounts.Invitation(c.Request().Context(), c.Param("secret"))
	if err != nil {
		return err
	}
	status, message := httpx.FormStatus(c, refusal)
	return httpx.RenderSecret(c, status, templates.JoinPage(invitation, c.FormValue("name"), message))
}

func (h *handler) joinForm(c echo.Context) error {
	password, err := newPassword(c)
	var session string
	if err == nil {
		session, err = h.accounts.Join(c.Request().Context(), c.Param("secret"), c.FormValue("name"), password, browserName(c.Request()))
	}
	if err != nil {
		return h.showJoin(c, err)
	}
	if err := httpx.SignIn(c, session); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/")
}
