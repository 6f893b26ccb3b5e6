package attempts

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/templates/attemptview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) commentForm(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return err
	}
	commentID, refusal := h.attempts.Comment(c.Request().Context(), httpx.Actor(c), id, c.FormValue("text"))
	if refusal == nil {
		return c.Redirect(http.StatusSeeOther, fmt.Sprint(ui.AttemptURL(id), "#comment-", commentID))
	}
	view, err := h.pageView(c)
	if err != nil || errs.KindOf(refusal) == errs.NotFound {
		return refusal
	}
	status, message := httpx.FormStatus(c, refusal)
	view.Comment, view.CommentError = c.FormValue("text"), message
	return httpx.Render(c, status, attemptview.AttemptPage(view))
}

// unread returns the newest few attempts with a comment that the visitor has not seen.
func (h *handler) unread(c echo.Context, most int) (v attemptview.Unread, err error) {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	ids, err := h.attempts.Unread(ctx, by)
	for _, id := range ids[:min(len(ids), most)] {
		a, err := h.attempts.Find(ctx, by, id)
		if err != nil {
			return v, err
		}
		v.Attempts = append(v.Attempts, a)
	}
	v.Total, v.Titles, v.Admin = len(ids), h.titles(c, v.Attempts), by.Admin
	return v, err
}

func (h *handler) unreadPage(c echo.Context) error {
	view, err := h.unread(c, maxPageSize)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, attemptview.UnreadPage(view))
}

// Unread returns what draws the first page's list of unread comments.
func Unread(attempts *attempt.Attempts, catalog *catalog.Catalog) func(echo.Context) (ui.Component, error) {
	const most = 3
	h := &handler{attempts: attempts, catalog: catalog}
	return func(c echo.Context) (ui.Component, error) {
		view, err := h.unread(c, most)
		return attemptview.UnreadSection(view), err
	}
}
