package web

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/templates"
)

// history returns the page of submissions that the query asks for.
func (s *server) history(c echo.Context, zone *time.Location) (archive.Page, error) {
	filter, err := s.archive.ParseFilter(c.QueryParams(), zone)
	if err != nil {
		return archive.Page{}, err
	}
	limit, err := queryNumber(c, "limit", archive.DefaultPageSize)
	if err != nil {
		return archive.Page{}, err
	}
	return s.archive.History(c.Request().Context(), filter, c.QueryParam("cursor"), limit)
}

func (s *server) historyPage(c echo.Context) error {
	zone := readerZone(c)
	page, err := s.history(c, zone)
	view := templates.History{
		List: s.listOf(page.Submissions), Filters: url.Values{}, Verdicts: s.archive.Verdicts(),
		Cursor: c.QueryParam("cursor"), Next: page.Next,
	}
	for _, name := range archive.FilterNames {
		if value := strings.Trim(strings.Join(c.QueryParams()[name], ","), ", "); value != "" && name != "tz" {
			view.Filters.Set(name, value)
		}
	}
	// Links carry the zone of their dates, so that they mean the same to anyone.
	if view.Filters.Has("since") || view.Filters.Has("until") {
		view.Filters.Set("tz", zone.String())
	}
	view.JustHidden, _ = archive.ParseIDs(c.QueryParams()["hid"]) // it only offers an undo
	status := http.StatusOK
	if archive.KindOf(err) == archive.Invalid {
		status, view.Error = explain(err)
	} else if err != nil {
		return err
	}
	return s.render(c, status, templates.HistoryPage(view))
}

func (s *server) listOf(submissions []archive.Submission) templates.List {
	return templates.List{Submissions: submissions, Problems: s.archive.Problems()}
}
