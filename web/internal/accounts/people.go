package accounts

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/templates/accountview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) peoplePage(c echo.Context) error { return h.showPeople(c, nil) }

// showPeople draws the page, with the link of an invitation that was just made, or
// why a form was refused and what was typed there.
func (h *handler) showPeople(c echo.Context, refusal error) error {
	ctx, view := c.Request().Context(), accountview.People{}
	if refusal != nil {
		view.Typed = c.Request().PostForm
	}
	if secret := httpx.Secret(c); secret != "" {
		if invitation, err := h.accounts.Invitation(ctx, secret); err == nil {
			view.NewInvitation, view.NewLink = invitation, httpx.SiteURL(c)+accountview.JoinURL(secret)
		}
	}
	var failed [3]error
	view.Users, failed[0] = h.accounts.People(ctx, httpx.Actor(c))
	view.Groups, failed[2] = h.accounts.Groups(ctx, httpx.Actor(c))
	view.Invitations, failed[1] = h.accounts.Invitations(ctx, httpx.Actor(c))
	if err := errors.Join(failed[:]...); err != nil {
		return err
	}
	var status int
	status, view.Error = httpx.FormStatus(c, refusal)
	return httpx.RenderSecret(c, status, accountview.PeoplePage(view))
}

func (h *handler) personForm(c echo.Context, id int64) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	var err error
	switch do := c.FormValue("do"); do {
	case "disable", "enable":
		err = h.accounts.SetDisabled(ctx, by, id, do == "disable")
	case "promote", "demote":
		err = h.accounts.SetAdmin(ctx, by, id, do == "promote")
	case "reset":
		var secret string
		if secret, err = h.accounts.InviteBack(ctx, by, id); err == nil {
			return httpx.RedirectWithSecret(c, "/people", secret)
		}
	default:
		err = errs.Errorf(errs.Invalid, "choose what to do with the account")
	}
	if err != nil {
		return h.showPeople(c, err)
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
		return h.showPeople(c, err)
	}
	return httpx.RedirectWithSecret(c, "/people", secret)
}

func (h *handler) revokeInvitationForm(c echo.Context, id int64) error {
	if err := h.accounts.RevokeInvitation(c.Request().Context(), httpx.Actor(c), id); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/people")
}
