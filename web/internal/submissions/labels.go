package submissions

import (
	"fmt"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) tagsForm(c echo.Context, sub submissiondb.Submission) error {
	typed := c.FormValue("tags")
	if err := h.submissions.SetTags(c.Request().Context(), httpx.Actor(c), sub.ID, []string{typed}); err != nil {
		return h.showPage(c, sub, err, url.Values{"tags": {typed}})
	}
	return seeSubmission(c, sub)
}

func (h *handler) eraseForm(c echo.Context, id int64) error {
	err := h.submissions.Erase(c.Request().Context(), httpx.Actor(c), id)
	return httpx.RedirectAfterErase(c, err, fmt.Sprint("/submissions?erased=", id))
}
