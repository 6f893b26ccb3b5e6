// Package searches serves the page of all searches, starts and cancels those of a
// submission, and gives searches as JSON. The API calls a search an analysis.
package searches

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/searchview"
	"github.com/contestarchive/contest-archive/templates/submissionview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/submissions"
)

type handler struct {
	boards   *board.Boards
	searches *search.Service
}

// Routes returns the area's routes.
func Routes(stored *submission.Submissions, boards *board.Boards, searches *search.Service) []httpx.Route {
	h, find := &handler{boards, searches}, submissions.Finder(stored)
	return []httpx.Route{
		httpx.Get("/searches", httpx.Reader, h.searchesPage),
		httpx.Post("/submissions/:id/searches", httpx.Writer, httpx.Limited(httpx.Searches, httpx.With(find, h.startForm))),
		httpx.Post("/submissions/:id/searches/cancel", httpx.Writer, httpx.With(find, h.cancelForm)),
		httpx.Get("/api/v1/searches", httpx.Reader, h.apiStatus),
		httpx.Get("/api/v1/submissions/:id/analyses", httpx.Reader, httpx.With(find, h.apiCaseSearches)),
		httpx.Post("/api/v1/submissions/:id/analyses", httpx.Writer, httpx.Limited(httpx.Searches, httpx.With(find, h.apiCaseSearches))),
		httpx.Delete("/api/v1/submissions/:id/analyses", httpx.Writer, httpx.With(find, h.apiCaseSearches)),
		httpx.Get("/api/v1/boards/:id/analysis", httpx.Reader, httpx.WithID(h.apiBoardSearch)),
		httpx.Post("/api/v1/boards/:id/analysis", httpx.Writer, httpx.Limited(httpx.Searches, httpx.WithID(h.apiBoardSearch))),
		httpx.Delete("/api/v1/boards/:id/analysis", httpx.Writer, httpx.WithID(h.apiBoardSearch)),
	}
}

func (h *handler) searchesPage(c echo.Context) error {
	const listed = 20
	status, running, err := h.searches.Overview(c.Request().Context(), listed)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, searchview.Page(status, running))
}

type statusJSON struct {
	Waiting    int          `json:"waiting"`
	Running    int          `json:"running"`
	Finished   int          `json:"finished"`
	LastMinute int          `json:"finished_last_minute"`
	Workers    []workerJSON `json:"workers"`
	Trouble    string       `json:"trouble,omitempty"`
}

type workerJSON struct {
	Name    string `json:"name"`
	Jobs    int    `json:"jobs"`
	Running int    `json:"running"`
}

func (h *handler) apiStatus(c echo.Context) error {
	status, err := h.searches.Status(c.Request().Context())
	if err != nil {
		return err
	}
	reply := statusJSON{
		Waiting: status.Pending - status.Running, Running: status.Running, Finished: status.Ended,
		LastMinute: status.LastMinute, Workers: []workerJSON{}, Trouble: status.Trouble,
	}
	for _, w := range status.Workers {
		reply.Workers = append(reply.Workers, workerJSON{w.Name, w.Jobs, len(w.Running)})
	}
	return httpx.SendLive(c, http.StatusOK, reply)
}

// startAll counts a large submission as several requests.
func (h *handler) startAll(c echo.Context, sub submissiondb.Submission) error {
	httpx.Charge(c, httpx.Searches, (sub.Result.CaseCount-1)/submissionview.CasesPerPage)
	return h.searches.StartAll(c.Request().Context(), sub)
}

func (h *handler) startForm(c echo.Context, sub submissiondb.Submission) error {
	return backToCases(c, sub, h.startAll(c, sub))
}

func (h *handler) cancelForm(c echo.Context, sub submissiondb.Submission) error {
	return backToCases(c, sub, h.searches.CancelAll(c.Request().Context(), sub))
}

func backToCases(c echo.Context, sub submissiondb.Submission, refusal error) error {
	return Back(c, refusal, ui.WithQuery(ui.SubmissionURL(sub.ID), c.QueryParams())+"#cases")
}

// Back answers a form that starts or cancels searches, given how that went. A
// browser without scripts is sent back to a page.
func Back(c echo.Context, refusal error, page string) error {
	switch {
	case refusal != nil:
		return refusal
	case httpx.WantsJSON(c.Request()):
		return c.NoContent(http.StatusNoContent)
	}
	return c.Redirect(http.StatusSeeOther, page)
}

// Starter returns the way to ask for a board's search that the query chooses.
func Starter(c echo.Context, searches *search.Service) func(context.Context, board.Board, int64) error {
	if c.QueryParam("again") == "true" {
		return searches.StartAgain
	}
	return searches.Start
}
