// Package home serves the first page.
package home

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/submission/history"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/historyview"
	"github.com/contestarchive/contest-archive/templates/homeview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/sample"
	"github.com/contestarchive/contest-archive/web/internal/uploads"
)

type handler struct {
	problems puzzle.Problems
	browser  *history.Browser
	samples  map[string]sample.Sample
	top      []func(echo.Context) (ui.Component, error)
}

// Routes returns the area's routes. The page starts with what top draws.
func Routes(problems puzzle.Problems, browser *history.Browser, top ...func(echo.Context) (ui.Component, error)) []httpx.Route {
	h := &handler{problems, browser, sample.All(problems), top}
	return []httpx.Route{
		httpx.Get("/", httpx.Reader, h.homePage),
	}
}

const latestShown = 8

func (h *handler) homePage(c echo.Context) error {
	ctx := c.Request().Context()
	latest, err := h.browser.List(ctx, submissiondb.Filter{}, paging.Request{Limit: latestShown})
	if err != nil {
		return err
	}
	view := homeview.Home{Form: uploads.Form(c, h.problems), Latest: historyview.List{Submissions: latest.Rows, Problems: h.problems}}
	if len(latest.Rows) == 0 {
		if view.AllHidden, err = h.browser.HidesAny(ctx, submissiondb.Filter{}); err != nil {
			return err
		}
	}
	for _, d := range view.Form.Problems {
		count, err := h.browser.CountSubmissions(ctx, d.Slug)
		if err != nil {
			return err
		}
		view.Cards = append(view.Cards, homeview.ProblemCard{Description: d, Submissions: count, HasPicture: h.samples[d.Slug].Picture != nil})
	}
	parts := make([]ui.Component, len(h.top))
	for i, draw := range h.top {
		if parts[i], err = draw(c); err != nil {
			return err
		}
	}
	view.Top = ui.Join(parts...)
	return httpx.Render(c, http.StatusOK, homeview.Page(view))
}
