package submissions

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) tagsForm(c echo.Context) error {
	submission, err := Find(c, h.archive)
	if err != nil {
		return err
	}
	typed := c.FormValue("tags")
	err = h.archive.SetTags(c.Request().Context(), httpx.Actor(c), submission.ID, []string{typed})
	if err != nil {
		return h.refuseOnPage(c, submission, err, url.Values{"tags": {typed}})
	}
	return seeSubmission(c, submission)
}

func (h *handler) eraseForm(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return err
	}
	if err := h.archive.Erase(c.Request().Context(), httpx.Actor(c), id); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/submissions")
}
