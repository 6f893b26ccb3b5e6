package contests

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/templates/contestview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/assignments"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) sitForm(c echo.Context, id int64) error {
	httpx.ForgetPages(c) // they may show the final standings
	return backTo(c, id, h.contests.Sit(c.Request().Context(), httpx.Actor(c), id))
}

func (h *handler) cancelForm(c echo.Context, id int64) error {
	by, person := httpx.Actor(c), int64(httpx.FormNumber(c, "person"))
	start, _ := strconv.ParseInt(c.FormValue("start"), 10, 64) // anything else names no sitting
	err := h.contests.CancelSitting(c.Request().Context(), by, id, person, time.UnixMicro(start))
	if err != nil || person == by.ID {
		return backTo(c, id, err)
	}
	return c.Redirect(http.StatusSeeOther, ui.ContestURL(id)+"/sittings")
}

func (h *handler) sittingsPage(c echo.Context, id int64) error {
	return h.showSittings(c, id, contestview.Sittings{Zone: httpx.ReaderZone(c).String()}, nil)
}

func (h *handler) groupForm(c echo.Context, id int64) error {
	v := contestview.Sittings{Group: c.FormValue("group"), Start: c.FormValue("start"), Zone: c.FormValue("zone")}
	var (
		start   time.Time
		refusal error
	)
	if v.Start != "" {
		start, refusal = assignments.ParseStart(v.Start, v.Zone)
	}
	if refusal == nil {
		refusal = h.contests.SitGroup(c.Request().Context(), httpx.Actor(c), id, int64(httpx.FormNumber(c, "group")), start)
	}
	if refusal != nil {
		return h.showSittings(c, id, v, refusal)
	}
	return c.Redirect(http.StatusSeeOther, ui.ContestURL(id)+"/sittings")
}

func (h *handler) showSittings(c echo.Context, id int64, v contestview.Sittings, refusal error) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	var failed [3]error
	v.Contest, failed[0] = h.contests.Find(ctx, by, id)
	v.All, failed[1] = h.contests.Sittings(ctx, by, id)
	v.Groups, failed[2] = h.accounts.Groups(ctx, by)
	if err := cmp.Or(failed[:]...); err != nil {
		return err
	}
	var status int
	status, v.Error = httpx.FormStatus(c, refusal)
	return httpx.Render(c, status, contestview.SittingsPage(v))
}
