// Package history lists, filters, hides and exports submissions.
package history

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/submission/history"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type handler struct {
	problems    puzzle.Problems
	submissions *submission.Submissions
	browser     *history.Browser
	transfer    *transfer.Transfer
}

// Routes returns the area's routes.
func Routes(problems puzzle.Problems, submissions *submission.Submissions, browser *history.Browser, transfer *transfer.Transfer) []httpx.Route {
	h := &handler{problems, submissions, browser, transfer}
	return []httpx.Route{
		httpx.Get("/submissions", httpx.Reader, h.historyPage),
		httpx.Post("/submissions/hide", httpx.Writer, h.hideForm),
		httpx.Get("/api/v1/submissions", httpx.Reader, h.apiSubmissions),
		httpx.Get("/api/v1/export", httpx.Reader, h.apiExport),
	}
}

// page returns the page of a filter's submissions that the query asks for.
func (h *handler) page(c echo.Context, filter submissiondb.Filter) (paging.Page[submissiondb.Submission], error) {
	request, err := httpx.Paging(c, history.DefaultPageSize, history.MaxPageSize)
	if err != nil {
		return paging.Page[submissiondb.Submission]{}, err
	}
	return h.browser.List(c.Request().Context(), filter, request)
}

func (h *handler) apiSubmissions(c echo.Context) error {
	filter, err := h.browser.ParseFilter(c.QueryParams(), time.UTC)
	if err != nil {
		return err
	}
	page, err := h.page(c, filter)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		Submissions []api.Submission `json:"submissions"`
		Next        string           `json:"next"`
	}{api.ListOf(page.Rows, api.SubmissionOf), page.Next})
}

// hideForm hides the chosen submissions or brings them back, and returns to the page
// of the history that the form's "filters" name, or else to the submission.
func (h *handler) hideForm(c echo.Context) error {
	form, err := c.FormParams()
	if err != nil {
		return httpx.Unreadable(err)
	}
	ids, err := history.ParseIDs(form["id"])
	if err != nil {
		return err
	}
	hide := form.Get("do") != "show"
	if err := h.submissions.SetHidden(c.Request().Context(), httpx.Actor(c), ids, hide); err != nil {
		return err
	}
	if !form.Has("filters") {
		return c.Redirect(http.StatusSeeOther, ui.SubmissionURL(ids[0]))
	}
	filters, _ := url.ParseQuery(form.Get("filters")) // what parses will do
	if hide {
		filters.Set("hid", strings.Join(form["id"], ","))
	}
	return c.Redirect(http.StatusSeeOther, ui.HistoryURL(filters))
}
