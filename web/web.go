// Package web serves an archive over HTTP: pages for people, a JSON API for
// programs, and the static files.
//
// It only puts the routes together. Each area of the site is a package under
// web/internal, with its pages and its part of the API, and web/internal/httpx
// does what they all need. A handler reads the request, calls a use case, and
// draws or encodes what comes back.
package web

import (
	"cmp"
	"embed"
	"log/slog"
	"net/http"
	"net/netip"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/accounts"
	"github.com/contestarchive/contest-archive/web/internal/assets"
	"github.com/contestarchive/contest-archive/web/internal/assignments"
	"github.com/contestarchive/contest-archive/web/internal/attempts"
	"github.com/contestarchive/contest-archive/web/internal/boards"
	"github.com/contestarchive/contest-archive/web/internal/contests"
	"github.com/contestarchive/contest-archive/web/internal/history"
	"github.com/contestarchive/contest-archive/web/internal/home"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/monitor"
	"github.com/contestarchive/contest-archive/web/internal/problems"
	"github.com/contestarchive/contest-archive/web/internal/runs"
	"github.com/contestarchive/contest-archive/web/internal/searches"
	"github.com/contestarchive/contest-archive/web/internal/stress"
	"github.com/contestarchive/contest-archive/web/internal/submissions"
	"github.com/contestarchive/contest-archive/web/internal/uploads"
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
	UploadsPerHour, SearchesPerHour, AttemptsPerHour int
}

// Reachable reports whether other machines may reach the server. Unless it is
// Open, such a server takes no write without an account.
func (o Options) Reachable() bool { return o.Exposed || len(o.TrustedProxies) > 0 }

//go:embed static
var staticFiles embed.FS

//go:embed openapi.yaml
var openAPIDocument []byte

// New returns the handler for everything that the archive serves.
func New(a *archive.Archive, options Options) http.Handler {
	static, registry := assets.Load(staticFiles), prometheus.NewRegistry()
	config := httpx.Config{
		Accounts: a.Accounts, Memory: a.Memory, Log: cmp.Or(options.Logger, slog.New(slog.DiscardHandler)), Metrics: registry,
		Static: static.Root, Nav: navigation(), Unread: a.Attempts.Unread, Banners: contests.Banners(a.Contests),
		TrustedProxies: options.TrustedProxies, Reachable: options.Reachable(), Private: options.Private, Open: options.Open,
		PerHour: map[httpx.Rate]int{httpx.Uploads: options.UploadsPerHour, httpx.Searches: options.SearchesPerHour, httpx.Attempts: options.AttemptsPerHour},
	}
	return httpx.New(config,
		static.Routes(),
		monitor.Routes(registry, a.Ping, a.Puzzles, a.History, a.Searches, a.Memory),
		accounts.Routes(a.Accounts),
		problems.Routes(a.Puzzles, a.Catalog, a.History, a.Hints, a.Attempts, a.Memory),
		attempts.Routes(a.Attempts, a.Catalog, a.Assignments),
		stress.Routes(a.Attempts),
		assignments.Routes(a.Assignments, a.Attempts, a.Catalog, a.Accounts),
		contests.Routes(a.Contests, a.Assignments, a.Attempts, a.Accounts, a.Memory),
		home.Routes(a.Puzzles, a.History, attempts.Unread(a.Attempts, a.Catalog), assignments.DueWork(a.Assignments)),
		uploads.Routes(a.Puzzles, a.Submissions),
		history.Routes(a.Puzzles, a.Submissions, a.History, a.Transfer),
		submissions.Routes(a.Puzzles, a.Submissions, a.Searches, a.Runs),
		runs.Routes(a.Runs, a.Submissions, a.Hints),
		boards.Routes(a.Puzzles, a.Submissions, a.Boards, a.Searches, a.Hints),
		searches.Routes(a.Submissions, a.Boards, a.Searches),
		[]httpx.Route{httpx.Get("/api/v1/openapi.yaml", httpx.Reader, apiDocument)},
	)
}

// navigation returns the links at the top of every page.
func navigation() []ui.Link {
	return []ui.Link{{Text: "Problems", URL: "/problems"}, {Text: "Contests", URL: "/contests"}, {Text: "Attempts", URL: "/attempts"}, {Text: "Stress test", URL: "/stress"}, {Text: "History", URL: "/submissions"}, {Text: "Searches", URL: "/searches"}}
}

func apiDocument(c echo.Context) error {
	return httpx.Send(c, http.StatusOK, "application/yaml", openAPIDocument)
}
