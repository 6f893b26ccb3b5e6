// Package problems serves the list of problems and each problem's page: for a
// built-in one with the inputs and puzzles that it generates, and for a packaged
// one with its public files. Admins manage problems here too.
package problems

import (
	"net/url"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission/history"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates/problemview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/attempts"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/sample"
)

type handler struct {
	problems puzzle.Problems
	catalog  *catalog.Catalog
	browser  *history.Browser
	hints    *search.Hints
	attempts *attempt.Attempts
	samples  map[string]sample.Sample
	killers  map[string]func() []puzzle.Case // by slug; made when first shown
	memory   *budget.Budget
}

// Routes returns the area's routes.
func Routes(problems puzzle.Problems, catalog *catalog.Catalog, browser *history.Browser, hints *search.Hints, attempts *attempt.Attempts, memory *budget.Budget) []httpx.Route {
	killers := map[string]func() []puzzle.Case{}
	for _, p := range problems {
		killers[p.Describe().Slug] = sync.OnceValue(func() []puzzle.Case { return answer.Killer(p) })
	}
	h := &handler{problems, catalog, browser, hints, attempts, sample.All(problems), killers, memory}
	return []httpx.Route{
		httpx.Get("/problems", httpx.Reader, h.listPage),
		httpx.Get("/problems/:slug", httpx.Reader, h.problemPage),
		httpx.Get("/api/v1/problems", httpx.Reader, h.apiList),

		httpx.Get("/problems/:slug/thumbnail.svg", httpx.Reader, h.sampleThumbnail),
		httpx.Get("/problems/:slug/input", httpx.Reader, h.generatedInput),
		httpx.Post("/problems/:slug/puzzles", httpx.Writer, httpx.Limited(httpx.Searches, h.setPuzzle)),

		httpx.Get("/problems/:slug/files/*", httpx.Reader, h.publicFile),
		httpx.Get("/problems/:slug/package", httpx.Reader, h.packagePage),
		httpx.Get("/problems/:slug/package/:hash", httpx.Reader, h.packageFile),

		httpx.Post("/problems/:slug/open-tests", httpx.Admin, h.openTestsForm),
		httpx.Post("/api/v1/problems/:slug/open-tests", httpx.Admin, h.apiOpenTests(true)),
		httpx.Delete("/api/v1/problems/:slug/open-tests", httpx.Admin, h.apiOpenTests(false)),
		httpx.Get("/problems/:slug/editorial", httpx.Admin, h.editorialPage),
		httpx.Post("/problems/:slug/editorial", httpx.Admin, h.editorialForm),
		httpx.Get("/problems/:slug/remove", httpx.Admin, h.removePage),
		httpx.Post("/problems/:slug/remove", httpx.Admin, h.removeForm),
		httpx.Delete("/api/v1/problems/:slug", httpx.Admin, h.apiRemove),
		httpx.Post("/problems/:slug/hidden", httpx.Admin, h.hideForm),
		httpx.Post("/api/v1/problems/:slug/hidden", httpx.Admin, h.apiHide(true)),
		httpx.Delete("/api/v1/problems/:slug/hidden", httpx.Admin, h.apiHide(false)),

		// Not under /problems, where any word may be a slug.
		httpx.Get("/packages", httpx.Admin, h.addPage),
		httpx.PostStream("/packages", httpx.Admin, h.addForm),
		httpx.PostStream("/api/v1/problems", httpx.Admin, h.apiAdd),
	}
}

// pathParam returns a part of the path. Echo leaves it escaped if the request
// escapes more than it has to.
func pathParam(c echo.Context, name string) string {
	if text, err := url.PathUnescape(c.Param(name)); err == nil && c.Request().URL.RawPath != "" {
		return text
	}
	return c.Param(name)
}

func (h *handler) problemPage(c echo.Context) error {
	p, err := h.catalog.Find(c.Request().Context(), httpx.Actor(c), pathParam(c, "slug"))
	if err != nil {
		return err
	}
	sending, err := attempts.Section(c, h.attempts, p)
	if err != nil {
		return err
	}
	settings, err := h.catalog.Settings(c.Request().Context(), httpx.Actor(c), p)
	if err != nil {
		return err
	}
	// Both kinds of page show this right after the samples.
	program := ui.Join(sending, problemview.ProgramSection(p, h.attempts.On(), httpx.SiteURL(c)), problemview.SettingsSection(p, settings))
	if p.BuiltIn != nil {
		return h.builtInPage(c, p.BuiltIn, program)
	}
	return h.packagedPage(c, p, program)
}
