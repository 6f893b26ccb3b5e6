// Package web serves an archive over HTTP: pages for people, a JSON API for
// programs, and the static files. A handler reads the request, calls one use
// case of package archive, and draws or encodes what comes back.
package web

import (
	"log/slog"
	"net/http"
	"net/netip"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/throttle"
	"github.com/contestarchive/contest-archive/templates"
)

// Options steer [New]. The zero Options suit a server on loopback: while it has
// no accounts it asks for no login, and answers only to loopback host names.
type Options struct {
	Logger *slog.Logger // nil for no log

	Exposed        bool           // the server listens beyond loopback
	TrustedProxies []netip.Prefix // whose forwarded headers count
	Private        bool           // reading needs an account, once there is one
	Open           bool           // anyone may write, until there is an account

	// What each user may ask for; 0 for no limit.
	UploadsPerHour, SearchesPerHour int
}

// Reachable reports whether other machines may reach the server. Unless it is
// Open, such a server takes no write without an account.
func (o Options) Reachable() bool { return o.Exposed || len(o.TrustedProxies) > 0 }

type server struct {
	archive *archive.Archive
	options Options
	log     *slog.Logger
	assets  *assets
	nav     []templates.Link
	samples map[string]sample // by slug

	accounts *archive.Accounts
	budgets  map[budget]*throttle.Throttle
	guesses  guesses
	lobby    *lobby // for uploads
	porch    *lobby // for every other body, so that no stranger can hold up an upload
	metrics  *metrics
}

// New returns the handler for everything that the archive serves.
func New(a *archive.Archive, options Options) http.Handler {
	s := &server{
		archive: a, options: options, log: options.Logger, assets: loadAssets(), samples: map[string]sample{},
		accounts: a.Accounts(), guesses: newGuesses(), metrics: newMetrics(a),
		lobby: newLobby(maxBody), porch: newLobby(maxSignInBody),
		budgets: map[budget]*throttle.Throttle{
			uploads:  throttle.New(options.UploadsPerHour, time.Hour),
			searches: throttle.New(options.SearchesPerHour, time.Hour),
		},
	}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	for _, p := range a.Problems() {
		d := p.Describe()
		s.samples[d.Slug] = sampleOf(p)
		s.nav = append(s.nav, templates.Link{Text: d.Title, URL: "/problems/" + d.Slug})
	}
	s.nav = append(s.nav, templates.Link{Text: "History", URL: "/submissions"}, templates.Link{Text: "Searches", URL: "/searches"})

	e := echo.New()
	e.HTTPErrorHandler = s.fail
	e.Use(s.observe, s.recoverPanic, secureHeaders, s.identify, sameOrigin())
	for _, r := range s.routes() {
		e.Add(r.method, r.path, s.guarded(r))
		if r.method == http.MethodGet {
			e.HEAD(r.path, s.guarded(r))
		}
	}
	return e
}
