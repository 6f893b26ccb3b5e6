package assignments

import (
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/templates/assignmentview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) table(c echo.Context) (grade.Table, error) {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return grade.Table{}, err
	}
	return h.assignments.Table(c.Request().Context(), httpx.Actor(c), id)
}

func (h *handler) pageView(c echo.Context) (assignmentview.Page, error) {
	t, err := h.table(c)
	v := assignmentview.Page{Table: t, Admin: httpx.Actor(c).Admin, Own: t.Own(httpx.Actor(c).ID)}
	if v.Admin {
		zone := zoneOf(c, t.Settings)
		v.Stuck = t.Stuck()
		v.Extended = slices.DeleteFunc(slices.Clone(t.Rows), func(r grade.Row) bool { return !r.Due.After(t.Due) })
		v.Extension = assignmentview.Extension{Due: formatLocal(t.Due.In(zone).AddDate(0, 0, 1), zone), Zone: zone.String()}
	}
	return v, err
}

func (h *handler) assignmentPage(c echo.Context) error {
	v, err := h.pageView(c)
	if err != nil {
		return err
	}
	if v.IsContest() && !v.Admin {
		return c.Redirect(http.StatusSeeOther, ui.ContestURL(v.ID))
	}
	return httpx.Render(c, http.StatusOK, assignmentview.AssignmentPage(v))
}

// standingsPart draws only what a script keeps up to date.
func (h *handler) standingsPart(c echo.Context) error {
	v, err := h.pageView(c)
	if err != nil {
		return err
	}
	return httpx.RenderSecret(c, http.StatusOK, assignmentview.LiveParts(v))
}

// extendForm gives an extension, or takes one back if the form has no due time.
func (h *handler) extendForm(c echo.Context) error {
	v, err := h.pageView(c)
	if err != nil {
		return err
	}
	f := assignmentview.Extension{Person: c.FormValue("person"), Due: c.FormValue("due"), Zone: c.FormValue("zone")}
	var (
		due     time.Time
		refusal error
	)
	if f.Due != "" {
		due, refusal = dueField.parse(f.Due, f.Zone, time.Time{})
	}
	if refusal == nil {
		person, _ := strconv.ParseInt(f.Person, 10, 64) // anything else is no one
		refusal = h.assignments.Extend(c.Request().Context(), httpx.Actor(c), v.ID, person, due)
	}
	if refusal == nil {
		return c.Redirect(http.StatusSeeOther, ui.AssignmentURL(v.ID)+"#extensions")
	}
	status, message := httpx.FormStatus(c, refusal)
	v.Extension, v.Extension.Error = f, message
	return httpx.Render(c, status, assignmentview.AssignmentPage(v))
}

// rejudgeForm judges again every attempt that counts for the assignment.
func (h *handler) rejudgeForm(c echo.Context) error {
	t, err := h.table(c)
	if err != nil {
		return err
	}
	scope := attemptdb.Scope{Title: t.Title, From: t.Opens, People: make([]int64, len(t.Rows))}
	for i, row := range t.Rows {
		scope.People[i] = row.PersonID
	}
	for _, p := range t.Problems {
		scope.Problems = append(scope.Problems, p.Slug)
	}
	id, err := h.attempts.RejudgeScope(c.Request().Context(), httpx.Actor(c), scope)
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, ui.RejudgeURL(id))
}
