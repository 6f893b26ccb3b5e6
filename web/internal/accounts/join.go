package accounts

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/templates/accountview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// onlyNewcomers keeps someone who is signed in from making a second account. A link
// that sets a password still works for them.
func (h *handler) onlyNewcomers(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		// The page's address is a secret, so it must not travel as a referrer.
		c.Response().Header().Set("Referrer-Policy", "strict-origin")
		by := httpx.Actor(c)
		if by.ID == 0 {
			return next(c)
		}
		invitation, err := h.accounts.Invitation(c.Request().Context(), c.Param("secret"))
		switch {
		case err != nil && errs.KindOf(err) != errs.NotFound:
			return err
		case invitation.UserID != 0:
			return next(c)
		}
		return httpx.RenderSecret(c, http.StatusOK, accountview.AlreadyJoinedPage(by.Name, err == nil))
	}
}

func (h *handler) joinPage(c echo.Context) error { return h.showJoin(c, nil) }

func (h *handler) showJoin(c echo.Context, refusal error) error {
	invitation, err := h.accounts.Invitation(c.Request().Context(), c.Param("secret"))
	if err != nil {
		return err
	}
	status, message := httpx.FormStatus(c, refusal)
	return httpx.RenderSecret(c, status, accountview.JoinPage(invitation, c.FormValue("name"), message))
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
