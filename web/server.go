// Package web serves an archive over HTTP: pages for people, a JSON API for
// programs, and the static files. A handler reads the request, calls one use
// case of package archive, and draws or encodes what comes back.
package web

import (
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/templates"
)

// Options steer [New].
type Options struct {
	Logger *slog.Logger // nil for no log
}

type server struct {
	archive *archive.Archive
	options Options
	log     *slog.Logger
	assets  *assets
	nav     []templates.Link
	samples map[string]sample // by slug
}

// New returns the handler for everything that the archive serves.
func New(a *archive.Archive, options Options) http.Handler {
	s := &server{archive: a, options: options, log: options.Logger, assets: loadAssets(), samples: map[string]sample{}}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	for _, p := range a.Problems() {
		d := p.Describe()
		s.samples[d.Slug] = sampleOf(p)
		s.nav = append(s.nav, templates.Link{Text: d.Title, URL: "/problems/" + d.Slug})
	}
	s.nav = append(s.nav, templates.Link{Text: "History", URL: "/submissions"})

	e := echo.New()
	e.HTTPErrorHandler = s.fail
	e.Use(s.recoverPanic, secureHeaders, sameOrigin(), limitBody)
	for _, r := range s.routes() {
		e.Add(r.method, r.path, r.handle)
		if r.method == http.MethodGet {
			e.HEAD(r.path, r.handle)
		}
	}
	return e
}

// actor returns who is asking.
func (s *server) actor(echo.Context) archive.Actor { return archive.Keeper }
