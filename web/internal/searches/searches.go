// Package searches serves the page of all searches, starts and cancels those of a
// submission, and gives searches as JSON. The API calls a search an analysis.
package searches

import (
	"context"
	"net/http"
	"net/url"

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
	submissions *submission.Submissions
	boards      *board.Boards
	searches    *search.Service
}

// Routes returns the area's routes.
func Routes(submissions *submission.Submissions, boards *board.Boards, searches *search.Service) []httpx.Route {
	h := &handler{submissions, boards, searches}
	return []httpx.Route{
		httpx.Get("/searches", httpx.Reader, h.searchesPage),
		httpx.Post("/submissions/:id/searches", httpx.Writer, httpx.Limited(httpx.Searches, h.changeSearches(h.startAll))),
		httpx.Post("/submissions/:id/searches/cancel", httpx.Writer, h.changeSearches(h.cancelAll)),
		httpx.Get("/api/v1/searches", httpx.Reader, h.apiStatus),
		httpx.Get("/api/v1/submissions/:id/analyses", httpx.Reader, h.apiCaseSearches),
		httpx.Post("/api/v1/submissions/:id/analyses", httpx.Writer, httpx.Limited(httpx.Searches, h.apiCaseSearches)),
		httpx.Delete("/api/v1/submissions/:id/analyses", httpx.Writer, h.apiCaseSearches),
		httpx.Get("/api/v1/boards/:id/analysis", httpx.Reader, h.apiBoardSearch),
		httpx.Post("/api/v1/boards/:id/analysis", httpx.Writer, httpx.Limited(httpx.Searches, h.apiBoardSearch)),
		httpx.Delete("/api/v1/boards/:id/analysis", httpx.Writer, h.apiBoardSearch),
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

func (h *handler) cancelAll(c echo.Context, sub submissiondb.Submission) error {
	return h.searches.CancelAll(c.Request().Context(), sub)
}

// changeSearches starts or cancels a submission's searches, and sends a browser
// without scripts back to the same page of cases.
func (h *handler) changeSearches(change func(echo.Context, submissiondb.Submission) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		sub, err := submissions.Find(c, h.submissions)
		if err != nil {
			return err
		}
		if err := change(c, sub); err != nil {
			return err
		}
		if httpx.WantsJSON(c.Request()) {
			return c.NoContent(http.StatusNoContent)
		}
		back := url.URL{Path: ui.SubmissionURL(sub.ID), RawQuery: c.QueryParams().Encode(), Fragment: "cases"}
		return c.Redirect(http.StatusSeeOther, back.String())
	}
}

// Starter returns the way to ask for a board's search that the query chooses.
func Starter(c echo.Context, searches *search.Service) func(context.Context, board.Board, int64) error {
	if c.QueryParam("again") == "true" {
		return searches.StartAgain
	}
	return searches.Start
}
