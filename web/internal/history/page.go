package history

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission/history"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates/historyview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) historyPage(c echo.Context) error {
	view := historyview.History{
		List: historyview.List{Problems: h.problems}, Filters: filtersOf(c), Verdicts: h.browser.Verdicts(), Cursor: c.QueryParam("cursor"),
	}
	// The contest calls a blank puzzle invalid, and so does the API. Pages do not.
	applied := maps.Clone(view.Filters)
	if view.Filters.Get("verdict") == string(puzzle.Invalid) && !view.Filters.Has("blank") {
		applied.Set("blank", "exclude")
	}
	for _, format := range transfer.ExportFormats {
		omissions, err := h.transfer.Omissions(c.Request().Context(), httpx.Actor(c), format)
		if err != nil {
			return err
		}
		address := ui.WithQuery("/api/v1/export", applied, "format", format.Name)
		view.Exports = append(view.Exports, historyview.Export{Title: format.Title, URL: address, Omissions: omissions})
	}
	view.JustHidden, _ = history.ParseIDs(c.QueryParams()["hid"]) // it only offers an undo
	view.JustErased = h.erased(c)

	status := http.StatusOK
	if err := h.fill(c, &view, applied); errs.KindOf(err) == errs.Invalid {
		status, view.Error = httpx.Explain(err)
	} else if err != nil {
		return err
	}
	return httpx.Render(c, status, historyview.Page(view))
}

// filtersOf returns the filters that a query sets. The list and every link on its
// page are made from them, so that they cannot disagree.
func filtersOf(c echo.Context) url.Values {
	filters := url.Values{}
	for _, name := range history.FilterNames {
		if values := c.QueryParams()[name]; strings.TrimSpace(strings.Join(values, "")) != "" && name != "tz" {
			filters[name] = values
		}
	}
	// Links carry the zone of their dates, so that they mean the same to anyone.
	if filters.Has("since") || filters.Has("until") {
		filters.Set("tz", cmp.Or(c.QueryParam("tz"), httpx.ReaderZone(c).String()))
	}
	return filters
}

// fill gives a view its submissions, or else the reason that it has none.
func (h *handler) fill(c echo.Context, view *historyview.History, filters url.Values) error {
	filter, err := h.browser.ParseFilter(filters, httpx.ReaderZone(c))
	if err != nil {
		return err
	}
	page, err := h.page(c, filter)
	view.Submissions, view.Next = page.Rows, page.Next
	if err != nil || len(page.Rows) > 0 {
		return err
	}
	view.DatesReversed = !filter.Until.IsZero() && !filter.From.Before(filter.Until)
	view.HiddenMatch, err = h.browser.HidesAny(c.Request().Context(), filter)
	return err
}

// erased returns the submission that the query says was just erased, if it is indeed gone.
func (h *handler) erased(c echo.Context) int64 {
	id, _ := httpx.QueryNumber(c, "erased", 0) // it only gives a message
	if id < 1 {
		return 0
	}
	if _, err := h.submissions.Submission(c.Request().Context(), int64(id)); errs.KindOf(err) != errs.NotFound {
		return 0
	}
	return int64(id)
}
