// Package httpx does what every route needs: it finds who is asking, checks their
// access, limits their rate and the size of their request, lets a form take effect
// only once, turns an error into a reply, and sends pages.
//
// An area lists its routes with [Get], [Post] and [Delete]. Its handlers run only
// after the checks, ask [Actor] who is there, and end with [Render] or by
// returning an error, whose kind (see package errs) decides the status.
package httpx

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/throttle"
)

// A Config is what every request is served with.
type Config struct {
	Accounts *account.Accounts
	Memory   *budget.Budget
	Log      *slog.Logger
	Metrics  prometheus.Registerer

	Static string // the address of the static files' folder, ending in a slash
	Nav    []ui.Link
	// Unread, if set, lists the attempts with a comment that someone has not seen.
	Unread func(context.Context, account.Actor) ([]int64, error)
	// Banners, if set, returns what someone is to be told on every page.
	Banners func(context.Context, account.Actor) ([]ui.Banner, error)

	TrustedProxies []netip.Prefix // whose forwarded headers count
	Reachable      bool           // other machines may reach the server
	Private        bool           // reading needs an account, once there is one
	Open           bool           // anyone may write, until there is an account
	PerHour        map[Rate]int   // for each user; 0 for no limit
}

type server struct {
	Config
	rates   map[Rate]*throttle.Throttle
	metrics *metrics
	// Only writers may send a large body.
	uploadGate, formGate *bodyGate
}

// New returns the handler that serves the routes of some areas.
func New(config Config, areas ...[]Route) http.Handler {
	s := &server{
		Config: config, rates: map[Rate]*throttle.Throttle{}, metrics: newMetrics(config.Metrics),
		uploadGate: newBodyGate(maxBody), formGate: newBodyGate(maxSignInBody),
	}
	for rate, perHour := range config.PerHour {
		s.rates[rate] = throttle.New(perHour, time.Hour)
	}
	e := echo.New()
	e.HTTPErrorHandler = fail
	e.Use(s.observe, recoverPanic, secureHeaders, s.keepOutOfCaches, s.identify, sameOrigin(), withBudget(config.Memory))
	for _, r := range slices.Concat(areas...) {
		e.Add(r.method, r.path, s.guarded(r))
		if r.method == http.MethodGet {
			e.HEAD(r.path, s.guarded(r))
		}
	}
	return e
}
