package problems

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type listView struct {
	Query    catalog.Query
	Sections []section
	Next     string
	Contests []catalog.Contest
	MayAdd   bool
}

// A section is a run of problems from one contest, or the built-in ones.
type section struct {
	Title    string
	Contest  string // empty unless the title is a contest's name
	Problems []catalog.Problem
}

func (h *handler) list(c echo.Context) (q catalog.Query, list catalog.List, err error) {
	q = catalog.Query{Search: c.QueryParam("q"), Contest: c.QueryParam("contest"), Cursor: c.QueryParam("cursor")}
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
	view := listView{Query: q, Sections: sectionsOf(list.Problems), Next: list.Next, MayAdd: httpx.Actor(c).Admin}
	if view.Contests, err = h.catalog.Contests(c.Request().Context(), httpx.Actor(c)); err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, listPage(view))
}

func sectionsOf(problems []catalog.Problem) (sections []section) {
	for _, p := range problems {
		s := section{Title: p.Contest, Contest: p.Contest}
		if p.BuiltIn != nil {
			s = section{Title: "Built in"}
		} else if p.Contest == "" {
			s.Title = "Other problems"
		}
		if n := len(sections); n == 0 || sections[n-1].Title != s.Title || sections[n-1].Contest != s.Contest {
			sections = append(sections, s)
		}
		last := &sections[len(sections)-1]
		last.Problems = append(last.Problems, p)
	}
	return sections
}
