package attempts

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) suggest(c echo.Context) (id int64, err error) {
	if id, err = httpx.PathNumber(c, "id"); err != nil {
		return 0, err
	}
	return id, h.attempts.Suggest(c.Request().Context(), httpx.Actor(c), id)
}

func (h *handler) suggestForm(c echo.Context) error {
	id, err := h.suggest(c)
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, ui.AttemptURL(id)+"#suggestion")
}

func (h *handler) apiSuggest(c echo.Context) error {
	id, err := h.suggest(c)
	if err != nil {
		return err
	}
	return h.sendDetails(c, http.StatusAccepted, id)
}
