package assignments

import (
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/assignment"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type pageView struct {
	assignment.Table
	Admin     bool
	Own       *assignment.Row // nil if the visitor is not in it
	Stuck     []assignment.Stuck
	Extended  []assignment.Row
	Extension extensionForm
}

type extensionForm struct{ Person, Due, Zone, Error string }

// live reports whether the standings may change without the visitor doing anything.
func (v pageView) live() bool {
	isJudging := func(c assignment.Cell) bool { return c.Status == assignment.Judging }
	return v.Admin || v.Own != nil && slices.ContainsFunc(v.Own.Cells, isJudging)
}

func (h *handler) table(c echo.Context) (assignment.Table, error) {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return assignment.Table{}, err
	}
	return h.assignments.Table(c.Request().Context(), httpx.Actor(c), id)
}

func (h *handler) pageView(c echo.Context) (pageView, error) {
	t, err := h.table(c)
	v := pageView{Table: t, Admin: httpx.Actor(c).Admin, Own: t.Own(httpx.Actor(c))}
	if v.Admin {
		zone := httpx.ReaderZone(c)
		v.Stuck = t.Stuck()
		v.Extended = slices.DeleteFunc(slices.Clone(t.Rows), func(r assignment.Row) bool { return !r.Due.After(t.Due) })
		v.Extension = extensionForm{Due: formatLocal(t.Due.In(zone).AddDate(0, 0, 1), zone), Zone: zone.String()}
	}
	return v, err
}

func (h *handler) assignmentPage(c echo.Context) error {
	v, err := h.pageView(c)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, assignmentPage(v))
}

// standingsPart draws only what a script keeps up to date.
func (h *handler) standingsPart(c echo.Context) error {
	v, err := h.pageView(c)
	if err != nil {
		return err
	}
	return httpx.RenderSecret(c, http.StatusOK, standings(v))
}

// extendForm gives an extension, or takes one back if the form has no due time.
func (h *handler) extendForm(c echo.Context) error {
	v, err := h.pageView(c)
	if err != nil {
		return err
	}
	f := extensionForm{Person: c.FormValue("person"), Due: c.FormValue("due"), Zone: c.FormValue("zone")}
	var (
		due     time.Time
		refusal error
	)
	if f.Due != "" {
		due, refusal = parseLocal("due time", f.Due, f.Zone)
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
	return httpx.Render(c, status, assignmentPage(v))
}
