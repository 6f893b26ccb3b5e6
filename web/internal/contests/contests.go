// Package contests serves contests: their scoreboards, messages, replays, reveals and
// sittings, the import, and their part of the API. A contest is set and edited as an assignment.
package contests

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment"
	"github.com/contestarchive/contest-archive/internal/assignment/contest"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/store/contestdb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/templates/contestview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type handler struct {
	contests    *contest.Contests
	assignments *assignment.Assignments
	attempts    *attempt.Attempts
	accounts    *account.Accounts
	memory      *budget.Budget
}

// Routes returns the area's routes.
func Routes(contests *contest.Contests, assignments *assignment.Assignments, attempts *attempt.Attempts, accounts *account.Accounts, memory *budget.Budget) []httpx.Route {
	h := &handler{contests, assignments, attempts, accounts, memory}
	return []httpx.Route{
		httpx.Get("/contests", httpx.Reader, h.listPage),
		httpx.Get("/contests/import", httpx.Admin, h.importPage),
		httpx.PostStream("/contests/import", httpx.Admin, h.importForm),
		httpx.Get("/contests/:id", httpx.Reader, withID(h.contestPage)),
		httpx.Get("/contests/:id/projector", httpx.Reader, withID(h.projectorPage)),
		httpx.Get("/contests/:id/replay", httpx.Reader, withID(h.replayPage)),
		httpx.Get("/contests/:id/reveal", httpx.Admin, withID(h.revealPage)),
		httpx.Post("/contests/:id/unfreeze", httpx.Admin, withID(h.unfreezeForm)),
		httpx.Post("/contests/:id/erase", httpx.Admin, withID(h.eraseForm)),
		httpx.Post("/contests/:id/messages", httpx.Writer, withID(h.messageForm)),
		httpx.Get("/contests/:id/messages/:message", httpx.Admin, withID(h.answerPage)),
		httpx.Post("/contests/:id/messages/:message", httpx.Admin, withID(h.answerForm)),
		httpx.Post("/contests/:id/sit", httpx.Writer, withID(h.sitForm)),
		httpx.Get("/contests/:id/sittings", httpx.Admin, withID(h.sittingsPage)),
		httpx.Post("/contests/:id/sittings", httpx.Admin, withID(h.groupForm)),
		httpx.Post("/contests/:id/sittings/cancel", httpx.Writer, withID(h.cancelForm)),

		httpx.Get("/api/v1/contests", httpx.Reader, h.apiList),
		httpx.PostStream("/api/v1/contests", httpx.Admin, h.apiImport),
		httpx.Get("/api/v1/contests/:id/standings", httpx.Reader, withID(h.apiStandings)),
	}
}

// withID gives a handler the id of the contest in the path.
func withID(handle func(c echo.Context, id int64) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, err := httpx.PathNumber(c, "id")
		if err != nil {
			return err
		}
		return handle(c, id)
	}
}

// backTo answers a form with the contest's page, unless it failed.
func backTo(c echo.Context, id int64, err error) error {
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, ui.ContestURL(id))
}

// Banners returns a function that tells a person, on every page, of the contests that they
// are in now: they spend a contest on its problems' pages, and must not miss an announcement.
func Banners(contests *contest.Contests) func(context.Context, account.Actor) ([]ui.Banner, error) {
	return func(ctx context.Context, by account.Actor) (banners []ui.Banner, err error) {
		running, err := contests.Running(ctx, by)
		for _, c := range running {
			messages, err := contests.Messages(ctx, by, c)
			if err != nil {
				return nil, err
			}
			banners = append(banners, contestview.Banner(c, messages))
		}
		return banners, err
	}
}

func (h *handler) list(c echo.Context) (page paging.Page[contestdb.Contest], err error) {
	request, err := httpx.Paging(c, 30, 500)
	if err != nil {
		return page, err
	}
	return h.contests.List(c.Request().Context(), httpx.Actor(c), request)
}

func (h *handler) listPage(c echo.Context) error {
	page, err := h.list(c)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, contestview.ListPage(page.Rows, page.Next, httpx.Actor(c).Admin))
}

func (h *handler) eraseForm(c echo.Context, id int64) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	_, err := h.contests.Find(ctx, by, id)
	if err == nil {
		err = h.assignments.Erase(ctx, by, id)
	}
	return httpx.RedirectAfterErase(c, err, "/contests")
}
