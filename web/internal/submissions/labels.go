package submissions

import (
	"fmt"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) tagsForm(c echo.Context) error {
	sub, err := Find(c, h.submissions)
	if err != nil {
		return err
	}
	typed := c.FormValue("tags")
	err = h.submissions.SetTags(c.Request().Context(), httpx.Actor(c), sub.ID, []string{typed})
	if err != nil {
		return h.showPage(c, sub, err, url.Values{"tags": {typed}})
	}
	return seeSubmission(c, sub)
}

func (h *handler) eraseForm(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return err
	}
	err = h.submissions.Erase(c.Request().Context(), httpx.Actor(c), id)
	return httpx.RedirectAfterErase(c, err, fmt.Sprint("/submissions?erased=", id))
}
