package runs

import (
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/score"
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

func (h *handler) apiRanking(c echo.Context) error {
	ctx := c.Request().Context()
	id, err := httpx.PathNumber(c, "id")
	request, pageErr := httpx.Paging(c, score.RunsPerPage, score.RunsPerPage)
	if err := cmp.Or(err, pageErr); err != nil {
		return err
	}
	if _, err := h.submissions.Submission(ctx, id); err != nil {
		return err
	}
	ranked, err := h.runs.Ranking(ctx, id, request)
	if err != nil {
		return err
	}
	reply := struct {
		Runs []api.Run `json:"runs"`
		Next string    `json:"next"`
	}{Runs: []api.Run{}, Next: ranked.Next}
	for _, r := range ranked.Rows {
		reply.Runs = append(reply.Runs, api.RunOf(r))
	}
	return httpx.SendLive(c, http.StatusOK, reply)
}
