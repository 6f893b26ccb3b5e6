package problems

import (
	"math"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/templates/problemview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) removePage(c echo.Context) error { return h.showRemoval(c, nil) }

func (h *handler) showRemoval(c echo.Context, refusal error) error {
	removal, err := h.catalog.Removal(c.Request().Context(), httpx.Actor(c), pathParam(c, "slug"))
	if err != nil {
		return err
	}
	status, message := httpx.FormStatus(c, refusal)
	return httpx.Render(c, status, problemview.RemovePage(removal, message))
}

// removeForm carries the number of attempts that its page named, so that an old tab erases no newer one.
func (h *handler) removeForm(c echo.Context) error {
	attempts, err := strconv.Atoi(c.FormValue("attempts"))
	if err != nil {
		attempts = catalog.Unconfirmed
	}
	_, err = h.catalog.Remove(c.Request().Context(), httpx.Actor(c), pathParam(c, "slug"), attempts)
	if err != nil && errs.KindOf(err) != errs.NotFound { // or else the form was sent twice
		return h.showRemoval(c, err)
	}
	httpx.ForgetPages(c)
	return c.Redirect(http.StatusSeeOther, "/problems")
}

func (h *handler) apiRemove(c echo.Context) error {
	attempts := catalog.Unconfirmed
	if c.QueryParam("confirm") == "true" {
		attempts = math.MaxInt
	}
	removal, err := h.catalog.Remove(c.Request().Context(), httpx.Actor(c), pathParam(c, "slug"), attempts)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, removal)
}
