// Package boards serves the page of a case or a board, with its pictures, its
// search, and the games and drawings that people make on it.
package boards

import (
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/sample"
)

type handler struct {
	archive *archive.Archive
	samples map[string]sample.Sample
}

// Routes returns the area's routes.
func Routes(a *archive.Archive) []httpx.Route {
	h := &handler{archive: a, samples: sample.All(a.Problems())}
	routes := []httpx.Route{
		httpx.Get("/problems/:slug/best", httpx.Reader, h.recordsPage),
		httpx.Post("/boards/:id/hints", httpx.Reader, httpx.Limited(httpx.Searches, h.hint)),
		httpx.Post("/boards/:id/check", httpx.Reader, h.checkDrawing),
		httpx.Post("/boards/:id/submissions", httpx.Writer, httpx.Limited(httpx.Uploads, h.submitDrawing)),
		httpx.Post("/boards/:id/games", httpx.Writer, httpx.Limited(httpx.Uploads, h.saveGame)),
		httpx.Post("/boards/:id/games/:game/erase", httpx.Admin, h.eraseGame),
		httpx.Get("/api/v1/submissions/:id/cases/:n", httpx.Reader, h.apiCase),
	}
	for _, page := range []string{"/submissions/:id/cases/:n", "/boards/:id"} {
		routes = append(routes,
			httpx.Get(page, httpx.Reader, h.casePage),
			httpx.Get(page+"/replay.gif", httpx.Reader, h.replayGIF),
			httpx.Get(page+"/board.svg", httpx.Reader, h.boardSVG),
			httpx.Get(page+"/thumbnail.svg", httpx.Reader, h.thumbnail),
			httpx.Get(page+"/search", httpx.Reader, h.searchParts),
			httpx.Post(page+"/search", httpx.Writer, httpx.Limited(httpx.Searches, h.startSearch)),
			httpx.Post(page+"/search/cancel", httpx.Writer, h.cancelSearch),
		)
	}
	return routes
}
