package accounts

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/templates/accountview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) signInPage(c echo.Context) error {
	next := httpx.LocalURL(c.QueryParam("next"))
	if httpx.Actor(c).ID != 0 {
		return c.Redirect(http.StatusSeeOther, next)
	}
	return httpx.RenderSecret(c, http.StatusOK, accountview.SignInPage(accountview.SignIn{Next: next}))
}

func (h *handler) signInForm(c echo.Context) error {
	ctx := c.Request().Context()
	view := accountview.SignIn{Name: c.FormValue("name"), Next: httpx.LocalURL(c.FormValue("next")), Kept: httpx.KeptForm(c)}
	var secret string
	err := errs.Errorf(errs.Invalid, "give your name and your password")
	if password := c.Request().PostFormValue("password"); view.Name != "" && password != "" {
		err = h.passwords.try(c, view.Name, func() (err error) {
			secret, err = h.accounts.SignIn(ctx, view.Name, password, browserName(c.Request()))
			return err
		})
	}
	if err != nil {
		var status int
		status, view.Error = httpx.Report(c, err)
		return httpx.RenderSecret(c, status, accountview.SignInPage(view))
	}
	if err := httpx.SignIn(c, secret); err != nil {
		return err
	}
	if view.Kept != nil {
		return httpx.OfferAgain(c, view.Kept, nil)
	}
	return c.Redirect(http.StatusSeeOther, view.Next)
}

func (h *handler) signOutForm(c echo.Context) error {
	if err := httpx.SignOut(c); err != nil {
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
