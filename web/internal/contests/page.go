package contests

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/assignment/contest"
	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/contestdb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/templates/contestview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// latest is the query of a page that follows the clock.
func latest(c echo.Context) contest.Query {
	return contest.Query{View: contestdb.View(c.QueryParam("view"))}
}

// atMinute is the query of a route that takes a minute.
func atMinute(c echo.Context) (contest.Query, error) {
	q := latest(c)
	minute, err := httpx.QueryNumber(c, "minute", 0)
	if c.QueryParam("minute") != "" {
		q.Minute = &minute
	}
	return q, err
}

func (h *handler) pageView(c echo.Context, id int64) (v contestview.Page, err error) {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	v = contestview.Page{Admin: by.Admin, Formats: contest.Formats, Judges: h.attempts.On()}
	if v.Scoreboard, err = h.contests.Scoreboard(ctx, by, id, latest(c)); err != nil {
		return v, err
	}
	if v.CannotSit = h.contests.CheckSit(ctx, by, v.Contest); v.CannotSit != nil && errs.KindOf(v.CannotSit) == errs.Internal {
		return v, v.CannotSit
	}
	if v.Messages, err = h.contests.Messages(ctx, by, v.Contest); err != nil || v.Own < 0 || v.Clock.Phase != assignmentdb.Past {
		return v, err
	}
	const most = 500
	own, err := h.attempts.List(ctx, by, attemptdb.Filter{OwnerID: by.ID, From: v.Clock.Start, Until: v.Clock.End}, paging.Request{Limit: most})
	for _, a := range slices.Backward(own.Rows) {
		if slices.ContainsFunc(v.Problems, func(p rank.Problem) bool { return p.Slug == a.Problem }) {
			v.Attempts = append(v.Attempts, a)
		}
	}
	return v, err
}

func (h *handler) contestPage(c echo.Context, id int64) error {
	v, err := h.pageView(c, id)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, contestview.ContestPage(v))
}

func (h *handler) projectorPage(c echo.Context, id int64) error {
	s, err := h.contests.Scoreboard(c.Request().Context(), httpx.Actor(c), id, latest(c))
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, contestview.ProjectorPage(s))
}

func (h *handler) replayPage(c echo.Context, id int64) error {
	q, err := atMinute(c)
	if err != nil {
		return err
	}
	replay, err := h.contests.Replay(c.Request().Context(), httpx.Actor(c), id, q, c.QueryParams()["team"])
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, contestview.ReplayPage(replay))
}

func (h *handler) revealPage(c echo.Context, id int64) error {
	step, err := httpx.QueryNumber(c, "step", 0)
	if err != nil {
		return err
	}
	reveal, err := h.contests.Reveal(c.Request().Context(), httpx.Actor(c), id, step)
	if err != nil {
		return err
	}
	return httpx.RenderSecret(c, http.StatusOK, contestview.RevealPage(reveal))
}

func (h *handler) unfreezeForm(c echo.Context, id int64) error {
	return backTo(c, id, h.contests.Unfreeze(c.Request().Context(), httpx.Actor(c), id))
}
