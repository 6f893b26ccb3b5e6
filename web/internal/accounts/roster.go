package accounts

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/templates/accountview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) rosterForm(c echo.Context) error {
	data, err := readRoster(c)
	var done account.Imported
	if err == nil {
		done, err = h.accounts.Import(c.Request().Context(), httpx.Actor(c), data, c.FormValue("group"), account.LinkDays)
	}
	if err != nil {
		return h.showPeople(c, err)
	}
	return showLinks(c, accountview.Links{Links: done.Links, Imported: true, Known: done.Known, ByName: done.ByName})
}

func readRoster(c echo.Context) ([]byte, error) {
	if httpx.Actor(c).ID == 0 {
		return nil, errs.Errorf(errs.Conflict, "the archive has no admin yet, so these accounts would lock you out: make an admin's account first")
	}
	file, _, err := c.Request().FormFile("roster")
	if errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart) {
		return nil, errs.Errorf(errs.Invalid, "choose the roster's file")
	} else if err != nil {
		return nil, httpx.Unreadable(err)
	}
	defer file.Close()
	return io.ReadAll(file)
}

func (h *handler) linksForm(c echo.Context) error {
	links, err := h.accounts.NewLinks(c.Request().Context(), httpx.Actor(c), account.LinkDays)
	if err != nil {
		return err
	}
	return showLinks(c, accountview.Links{Links: links})
}

// showLinks answers the form itself: only their hashes are stored, so no later page
// could show the links.
func showLinks(c echo.Context, v accountview.Links) error {
	var csv bytes.Buffer
	v.Site, v.Days = httpx.SiteURL(c), account.LinkDays
	if err := account.WriteLinks(&csv, v.Links, v.Address); err != nil {
		return err
	}
	v.CSV = csv.Bytes()
	return httpx.RenderSecret(c, http.StatusOK, accountview.LinksPage(v))
}
