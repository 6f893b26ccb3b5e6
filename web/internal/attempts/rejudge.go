package attempts

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/templates/attemptview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) rejudgeForm(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err == nil {
		err = h.attempts.Rejudge(c.Request().Context(), httpx.Actor(c), id)
	}
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, ui.AttemptURL(id))
}

func (h *handler) rejudgeProblemForm(c echo.Context) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	p, err := h.catalog.Find(ctx, by, c.FormValue("problem"))
	if err != nil {
		return err
	}
	id, err := h.attempts.RejudgeScope(ctx, by, attemptdb.Scope{Title: p.Title, Problems: []string{p.Slug}})
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, ui.RejudgeURL(id))
}

func (h *handler) rejudgePage(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return err
	}
	r, err := h.attempts.Rejudged(c.Request().Context(), httpx.Actor(c), id)
	if err != nil {
		return err
	}
	var grades []grade.Change
	if r.Waiting == 0 {
		if grades, err = h.assignments.Regraded(c.Request().Context(), httpx.Actor(c), r.Rescored); err != nil {
			return err
		}
	}
	return httpx.Render(c, http.StatusOK, attemptview.RejudgePage(r, grades))
}
