package attempts

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/templates/attemptview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

const pageSize, maxPageSize = 30, 500

// list returns the page of attempts that the query asks for, and the cursor of the next.
func (h *handler) list(c echo.Context, zone *time.Location) (list []attemptdb.Attempt, next string, err error) {
	filter, err := attempt.ParseFilter(c.QueryParams(), zone)
	if err != nil {
		return nil, "", err
	}
	request, err := httpx.Paging(c, pageSize, maxPageSize)
	if err != nil {
		return nil, "", err
	}
	page, err := h.attempts.List(c.Request().Context(), httpx.Actor(c), filter, request)
	return page.Rows, page.Next, err
}

func (h *handler) listPage(c echo.Context) error {
	zone := httpx.ReaderZone(c)
	view := attemptview.List{Filters: url.Values{}, Cursor: c.QueryParam("cursor"), On: h.attempts.On(), Admin: httpx.Actor(c).Admin}
	for _, name := range attempt.FilterNames {
		if value := strings.TrimSpace(c.QueryParam(name)); value != "" && name != "tz" {
			view.Filters.Set(name, value)
		}
	}
	// Links carry the zone of their dates, so that they mean the same to anyone.
	if view.Filters.Has("since") || view.Filters.Has("until") {
		view.Filters.Set("tz", zone.String())
	}
	var err error
	status := http.StatusOK
	if view.Attempts, view.Next, err = h.list(c, zone); errs.KindOf(err) == errs.Invalid {
		status, view.Error = httpx.Explain(err)
	} else if err != nil {
		return err
	}
	view.Titles = h.titles(c, view.Attempts)
	return httpx.Render(c, status, attemptview.ListPage(view))
}

func (h *handler) apiList(c echo.Context) error {
	list, next, err := h.list(c, time.UTC)
	if err != nil {
		return err
	}
	reply := struct {
		Attempts []api.Attempt `json:"attempts"`
		Next     string        `json:"next"`
	}{[]api.Attempt{}, next}
	for _, a := range list {
		reply.Attempts = append(reply.Attempts, api.AttemptOf(a))
	}
	return httpx.SendLive(c, http.StatusOK, reply)
}

func (h *handler) apiExport(c echo.Context) error {
	filter, err := attempt.ParseFilter(c.QueryParams(), time.UTC)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "no-store")
	if c.QueryParam("format") == "zip" {
		httpx.OfferDownload(c, "sources.zip")
		c.Response().Header().Set("Content-Type", "application/zip")
		return h.attempts.ExportSources(c.Request().Context(), httpx.Actor(c), filter, c.Response())
	}
	format, err := table.FindFormat(c.QueryParam("format"))
	if err != nil {
		return fmt.Errorf("%w, or zip for the sources", err)
	}
	httpx.OfferDownload(c, "attempts."+format.Name)
	c.Response().Header().Set("Content-Type", format.ContentType)
	w := format.New(c.Response(), attempt.ExportColumns)
	defer w.Close()
	return h.attempts.Export(c.Request().Context(), httpx.Actor(c), filter, w)
}
