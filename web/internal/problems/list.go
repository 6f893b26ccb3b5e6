package problems

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/templates/problemview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) list(c echo.Context) (q problemdb.Query, list paging.Page[problemdb.Problem], err error) {
	q = problemdb.Query{Search: c.QueryParam("q"), Contest: c.QueryParam("contest"), Cursor: c.QueryParam("cursor")}
	if q.Limit, err = httpx.QueryNumber(c, "limit", 0); err == nil {
		list, err = h.catalog.List(c.Request().Context(), httpx.Actor(c), q)
	}
	return q, list, err
}

func (h *handler) apiList(c echo.Context) error {
	_, list, err := h.list(c)
	if err != nil {
		return err
	}
	return httpx.SendLive(c, http.StatusOK, api.ProblemListOf(list))
}

func (h *handler) listPage(c echo.Context) error {
	q, list, err := h.list(c)
	if err != nil {
		return err
	}
	view := problemview.List{Query: q, Problems: list.Rows, Next: list.Next, MayAdd: httpx.Actor(c).Admin}
	if view.Contests, err = h.catalog.Contests(c.Request().Context(), httpx.Actor(c)); err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, problemview.ListPage(view))
}
