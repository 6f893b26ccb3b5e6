// Package attempts serves the programs that people send: the form on a problem's
// page, the list, an attempt's page, and their part of the API. Package attempt
// decides what each person may see, and these handlers show all that it gives.
package attempts

import (
	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/assignment"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type handler struct {
	attempts    *attempt.Attempts
	catalog     *catalog.Catalog
	assignments *assignment.Assignments
}

// Routes returns the area's routes. An attempt is someone's own, so reading one
// needs an account just as writing does.
func Routes(attempts *attempt.Attempts, catalog *catalog.Catalog, assignments *assignment.Assignments) []httpx.Route {
	h := &handler{attempts, catalog, assignments}
	return []httpx.Route{
		httpx.Get("/attempts", httpx.Writer, h.listPage),
		httpx.Post("/attempts", httpx.Writer, httpx.Limited(httpx.Attempts, h.sendForm)),
		httpx.Get("/attempts/:id", httpx.Writer, h.attemptPage),
		httpx.Get("/attempts/:id/result", httpx.Writer, h.resultPart),
		httpx.Post("/attempts/:id/again", httpx.Writer, httpx.Limited(httpx.Attempts, h.againForm)),
		httpx.Post("/attempts/:id/suggestion", httpx.Writer, httpx.Limited(httpx.Attempts, h.suggestForm)),
		httpx.Post("/attempts/:id/comments", httpx.Writer, httpx.Limited(httpx.Uploads, h.commentForm)),
		httpx.Post("/attempts/:id/rejudge", httpx.Admin, h.rejudgeForm),
		httpx.Post("/attempts/:id/erase", httpx.Admin, h.eraseForm),
		httpx.Get("/comments", httpx.Writer, h.unreadPage),
		httpx.Post("/rejudges", httpx.Admin, h.rejudgeProblemForm),
		httpx.Get("/rejudges/:id", httpx.Admin, h.rejudgePage),

		httpx.Get("/api/v1/attempts", httpx.Writer, h.apiList),
		httpx.Post("/api/v1/attempts", httpx.Writer, httpx.Limited(httpx.Attempts, h.apiSend)),
		httpx.Get("/api/v1/attempts/export", httpx.Writer, h.apiExport),
		httpx.Get("/api/v1/attempts/:id", httpx.Writer, h.apiAttempt),
		httpx.Get("/api/v1/attempts/:id/source", httpx.Writer, h.apiSource),
		httpx.Post("/api/v1/attempts/:id/suggestion", httpx.Writer, httpx.Limited(httpx.Attempts, h.apiSuggest)),
	}
}

// title returns a problem's title, or its slug if the visitor may not see it now.
func (h *handler) title(c echo.Context, slug string) string {
	if p, err := h.catalog.Find(c.Request().Context(), httpx.Actor(c), slug); err == nil {
		return p.Title
	}
	return slug
}

// titles returns the titles of some attempts' problems, by slug.
func (h *handler) titles(c echo.Context, list []attemptdb.Attempt) map[string]string {
	titles := map[string]string{}
	for _, a := range list {
		if titles[a.Problem] == "" {
			titles[a.Problem] = h.title(c, a.Problem)
		}
	}
	return titles
}

func (h *handler) eraseForm(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err == nil {
		err = h.attempts.Erase(c.Request().Context(), httpx.Actor(c), id)
	}
	return httpx.RedirectAfterErase(c, err, "/attempts")
}
