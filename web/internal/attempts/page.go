package attempts

import (
	"bytes"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/templates/attemptview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) attemptPage(c echo.Context) error {
	view, err := h.pageView(c)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, attemptview.AttemptPage(view))
}

func (h *handler) pageView(c echo.Context) (v attemptview.Page, err error) {
	if v.Result, err = h.resultView(c); err != nil {
		return v, err
	}
	ctx, by := c.Request().Context(), httpx.Actor(c)
	a, source, err := h.source(c)
	if err != nil {
		return v, err
	}
	if err := httpx.Reserve(c, boardMemory+perSourceByte*int64(len(source))); err != nil {
		return v, err
	}
	v.Title, v.Source, v.Repeated = h.title(c, a.Problem), attempt.Text(source), c.QueryParam("repeated") != ""
	if a.OwnerID == by.ID && h.attempts.On() {
		v.Edit = new(FilledForm(h.attempts, attemptdb.Upload{Problem: a.Problem, Name: a.Name, Source: source}))
	}
	var failures [5]error
	v.Credits, failures[3] = h.assignments.Credits(ctx, a.OwnerID, a.Problem, a.Created)
	v.Identical, failures[4] = h.attempts.Identical(ctx, by, a)
	v.Judgements, failures[0] = h.attempts.Judgements(ctx, by, a.ID)
	v.Comments, failures[1] = h.attempts.Comments(ctx, by, a.ID)
	v.Previous, failures[2] = h.attempts.Previous(ctx, by, a.ID)
	if err = errors.Join(failures[:]...); err != nil || v.Previous == 0 {
		return v, err
	}
	_, before, err := h.attempts.Source(ctx, by, v.Previous)
	v.Before = attempt.Text(before)
	return v, err
}

func (h *handler) source(c echo.Context) (attemptdb.Attempt, []byte, error) {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return attemptdb.Attempt{}, nil, err
	}
	return h.attempts.Source(c.Request().Context(), httpx.Actor(c), id)
}

func (h *handler) apiAttempt(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return err
	}
	return h.sendDetails(c, http.StatusOK, id)
}

func (h *handler) apiSource(c echo.Context) error {
	a, source, err := h.source(c)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "private, no-cache")
	return httpx.SendFile(c, a.Name, int64(len(source)), bytes.NewReader(source))
}
