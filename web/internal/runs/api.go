package runs

import (
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/runview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) apiKeep(c echo.Context) error {
	var u score.Upload
	if err := json.NewDecoder(c.Request().Body).Decode(&u); err != nil {
		return errs.Errorf(errs.Invalid, "the body is not the JSON of a run: %w", err)
	}
	r, err := h.runs.Keep(c.Request().Context(), httpx.Actor(c), u)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Location", runview.RunURL(r))
	return httpx.SendLive(c, http.StatusCreated, api.RunOf(r))
}

func (h *handler) apiRanking(c echo.Context, sub submissiondb.Submission) error {
	request, err := httpx.Paging(c, score.RunsPerPage, score.RunsPerPage)
	if err != nil {
		return err
	}
	ranked, err := h.runs.Ranking(c.Request().Context(), sub.ID, request)
	if err != nil {
		return err
	}
	return httpx.SendLive(c, http.StatusOK, struct {
		Runs []api.Run `json:"runs"`
		Next string    `json:"next"`
	}{api.ListOf(ranked.Rows, api.RunOf), ranked.Next})
}
