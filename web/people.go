package web

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/templates"
)

func (s *server) peoplePage(c echo.Context) error { return s.showPeople(c, templates.People{}, nil) }

func (s *server) showPeople(c echo.Context, view templates.People, refusal error) error {
	ctx := c.Request().Context()
	var errs [2]error
	view.Users, errs[0] = s.accounts.List(ctx, s.actor(c))
	view.Invitations, errs[1] = s.accounts.Invitations(ctx, s.actor(c))
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	var status int
	status, view.Error = s.outcome(c, refusal)
	return s.renderSecret(c, status, templates.PeoplePage(view))
}

// showLink shows a new invitation's link, this once.
func (s *server) showLink(c echo.Context, secret string) error {
	invitation, err := s.accounts.Invitation(c.Request().Context(), secret)
	return s.showPeople(c, templates.People{NewLink: siteURL(c) + templates.JoinURL(secret), NewInvitation: invitation}, err)
}

func (s *server) personForm(c echo.Context) error {
	id, err := pathNumber(c, "id")
	if err != nil {
		return err
	}
	ctx, by := c.Request().Context(), s.actor(c)
	switch do := c.FormValue("do"); do {
	case "disable", "enable":
		err = s.accounts.SetDisabled(ctx, by, id, do == "disable")
	case "promote", "demote":
		err = s.accounts.SetAdmin(ctx, by, id, do == "promote")
	case "reset":
		var secret string
		if secret, err = s.accounts.InviteBack(ctx, by, id); err == nil {
			return s.showLink(c, secret)
		}
	default:
		err = archive.Errorf(archive.Invalid, "choose what to do with the account")
	}
	if err != nil {
		return s.showPeople(c, templates.People{}, err)
	}
	return c.Redirect(http.StatusSeeOther, "/people")
}

func (s *server) inviteForm(c echo.Context) error {
	offer := archive.Offer{
		Label: c.FormValue("label"), Admin: c.FormValue("role") == "admin",
		Places: formNumber(c, "people"), Days: formNumber(c, "days"),
	}
	secret, err := s.accounts.Invite(c.Request().Context(), s.actor(c), offer)
	if err != nil {
		return s.showPeople(c, templates.People{Typed: offer}, err)
	}
	return s.showLink(c, secret)
}

func (s *server) revokeInvitationForm(c echo.Context) error {
	id, err := pathNumber(c, "id")
	if err != nil {
		return err
	}
	if err := s.accounts.RevokeInvitation(c.Request().Context(), s.actor(c), id); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/people")
}

func (s *server) joinPage(c echo.Context) error { return s.showJoin(c, nil) }

func (s *server) showJoin(c echo.Context, refusal error) error {
	// The page's address is a secret, so it must not travel as a referrer.
	c.Response().Header().Set("Referrer-Policy", "strict-origin")
	invitation, err := s.accounts.Invitation(c.Request().Context(), c.Param("secret"))
	if err != nil {
		return err
	}
	status, message := s.outcome(c, refusal)
	return s.renderSecret(c, status, templates.JoinPage(invitation, c.FormValue("name"), message))
}

func (s *server) joinForm(c echo.Context) error {
	password, err := newPassword(c)
	var session string
	if err == nil {
		session, err = s.accounts.Join(c.Request().Context(), c.Param("secret"), c.FormValue("name"), password, browserName(c.Request()))
	}
	if err != nil {
		return s.showJoin(c, err)
	}
	if err := s.enter(c, session); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/")
}
