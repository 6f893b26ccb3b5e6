package web

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/templates"
)

// hideForm hides the chosen submissions or brings them back, and returns to the
// history that the form's "filters" had, or else to the submission.
func (s *server) hideForm(c echo.Context) error {
	form, err := c.FormParams()
	if err != nil {
		return unreadable(err)
	}
	ids, err := archive.ParseIDs(form["id"])
	if err != nil {
		return err
	}
	hide := form.Get("do") != "show"
	if err := s.archive.SetHidden(c.Request().Context(), s.actor(c), ids, hide); err != nil {
		return err
	}
	if !form.Has("filters") {
		return seeSubmission(c, archive.Submission{ID: ids[0]})
	}
	filters, _ := url.ParseQuery(form.Get("filters")) // what parses will do
	if hide {
		filters.Set("hid", strings.Join(form["id"], ","))
	}
	return c.Redirect(http.StatusSeeOther, templates.HistoryURL(filters))
}

func (s *server) tagsForm(c echo.Context) error {
	submission, err := s.submission(c)
	if err != nil {
		return err
	}
	typed := c.FormValue("tags")
	err = s.archive.SetTags(c.Request().Context(), s.actor(c), submission.ID, []string{typed})
	if err != nil {
		return s.refuseOnPage(c, submission, err, url.Values{"tags": {typed}})
	}
	return seeSubmission(c, submission)
}

func (s *server) eraseForm(c echo.Context) error {
	id, err := pathNumber(c, "id")
	if err != nil {
		return err
	}
	if err := s.archive.Erase(c.Request().Context(), s.actor(c), id); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/submissions")
}
