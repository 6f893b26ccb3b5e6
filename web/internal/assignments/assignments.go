// Package assignments serves assignments: the list, each one's page with its table,
// the admin's forms, what is due on the first page, and their part of the API.
package assignments

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/templates/assignmentview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type handler struct {
	assignments *assignment.Assignments
	attempts    *attempt.Attempts
	catalog     *catalog.Catalog
	accounts    *account.Accounts
}

// Routes returns the area's routes. An assignment is for some people, so reading
// one needs an account just as writing does.
func Routes(assignments *assignment.Assignments, attempts *attempt.Attempts, problems *catalog.Catalog, accounts *account.Accounts) []httpx.Route {
	h := &handler{assignments, attempts, problems, accounts}
	return []httpx.Route{
		httpx.Get("/assignments", httpx.Writer, h.listPage),
		httpx.Get("/assignments/new", httpx.Admin, h.newPage),
		httpx.Post("/assignments", httpx.Admin, h.saveForm),
		httpx.Get("/assignments/:id", httpx.Writer, h.assignmentPage),
		httpx.Get("/assignments/:id/standings", httpx.Writer, h.standingsPart),
		httpx.Get("/assignments/:id/edit", httpx.Admin, h.draftPage(assignments.Draft)),
		httpx.Get("/assignments/:id/copy", httpx.Admin, h.draftPage(assignments.Copy)),
		httpx.Post("/assignments/:id", httpx.Admin, h.saveForm),
		httpx.Post("/assignments/:id/extensions", httpx.Admin, h.extendForm),
		httpx.Post("/assignments/:id/rejudge", httpx.Admin, h.rejudgeForm),
		httpx.Post("/assignments/:id/erase", httpx.Admin, h.eraseForm),
		httpx.Get("/grades", httpx.Writer, h.gradebookPage),

		httpx.Get("/api/v1/assignments", httpx.Writer, h.apiList),
		httpx.Get("/api/v1/assignments/:id/grades", httpx.Admin, h.apiGrades),
		httpx.Get("/api/v1/grades", httpx.Admin, h.apiGradebook),
	}
}

// DueWork returns a function that draws what a visitor has due, for the first page.
func DueWork(assignments *assignment.Assignments) func(echo.Context) (ui.Component, error) {
	return func(c echo.Context) (ui.Component, error) {
		current, err := assignments.Current(c.Request().Context(), httpx.Actor(c))
		return assignmentview.DueWork(current), err
	}
}

func (h *handler) list(c echo.Context) (page paging.Page[assignmentdb.Assignment], err error) {
	request, err := httpx.Paging(c, 30, 500)
	if err != nil {
		return page, err
	}
	return h.assignments.List(c.Request().Context(), httpx.Actor(c), request)
}

func (h *handler) listPage(c echo.Context) error {
	page, err := h.list(c)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, assignmentview.ListPage(page.Rows, page.Next, httpx.Actor(c).Admin, c.QueryParam("erased") != ""))
}

func (h *handler) eraseForm(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err == nil {
		err = h.assignments.Erase(c.Request().Context(), httpx.Actor(c), id)
	}
	return httpx.RedirectAfterErase(c, err, "/assignments?erased=1")
}
