package assignments

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/templates/assignmentview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) newPage(c echo.Context) error {
	zone := httpx.ReaderZone(c)
	now := time.Now().In(zone)
	due := time.Date(now.Year(), now.Month(), now.Day()+7, 23, 59, 0, 0, zone)
	return h.showForm(c, assignmentview.Form{Opens: formatLocal(now, zone), Due: formatLocal(due, zone), Zone: zone.String(), Everyone: true}, nil)
}

func (h *handler) editPage(c echo.Context) error {
	t, err := h.table(c)
	if err != nil {
		return err
	}
	zone := httpx.ReaderZone(c)
	f := assignmentview.Form{
		ID: t.ID, Title: t.Title, Opens: formatLocal(t.Opens, zone), Due: formatLocal(t.Due, zone), Zone: zone.String(),
		Hold: t.HoldExplanations, Share: t.ShareStandings,
	}
	for _, p := range t.Problems {
		f.Problems = append(f.Problems, p.Slug)
	}
	for _, row := range t.Rows {
		f.People = append(f.People, row.PersonID)
	}
	return h.showForm(c, f, nil)
}

// showForm offers the ticked problems first, in their order, and then the first
// page of all the others.
func (h *handler) showForm(c echo.Context, f assignmentview.Form, refusal error) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	for _, slug := range f.Problems {
		if p, err := h.catalog.Find(ctx, by, slug); err == nil {
			f.OfferedProblems = append(f.OfferedProblems, assignmentdb.Problem{Slug: p.Slug, Title: p.Title})
		}
	}
	list, err := h.catalog.List(ctx, by, problemdb.Query{})
	if err != nil {
		return err
	}
	for _, p := range list.Rows {
		if !slices.Contains(f.Problems, p.Slug) {
			f.OfferedProblems = append(f.OfferedProblems, assignmentdb.Problem{Slug: p.Slug, Title: p.Title})
		}
	}
	users, err := h.accounts.List(ctx, by)
	if err != nil {
		return err
	}
	f.HasMore = list.Next != ""
	f.OfferedPeople = slices.DeleteFunc(users, func(u accountdb.User) bool { return u.Disabled && !slices.Contains(f.People, u.ID) })
	var status int
	status, f.Error = httpx.FormStatus(c, refusal)
	return httpx.Render(c, status, assignmentview.FormPage(f))
}

func (h *handler) saveForm(c echo.Context) error {
	f, err := readForm(c)
	if err != nil {
		return err
	}
	d, refusal := h.draftOf(c, f)
	if refusal == nil {
		d.ID, refusal = h.assignments.Save(c.Request().Context(), httpx.Actor(c), d)
	}
	if refusal != nil {
		return h.showForm(c, f, refusal)
	}
	return c.Redirect(http.StatusSeeOther, ui.AssignmentURL(d.ID))
}

func readForm(c echo.Context) (f assignmentview.Form, err error) {
	fields, err := c.FormParams()
	if err != nil {
		return f, httpx.Unreadable(err)
	}
	f = assignmentview.Form{
		Title: fields.Get("title"), Opens: fields.Get("opens"), Due: fields.Get("due"), Zone: fields.Get("zone"),
		Problems: fields["problem"], MoreProblems: fields.Get("more_problems"), Everyone: fields.Get("people") == "everyone",
		Hold: fields.Get("explanations") == "after-due", Share: fields.Has("share_standings"), Hide: fields.Has("hide_problems"),
	}
	for _, text := range fields["person"] {
		if id, err := strconv.ParseInt(text, 10, 64); err == nil {
			f.People = append(f.People, id)
		}
	}
	if c.Param("id") != "" {
		f.ID, err = httpx.PathNumber(c, "id")
	}
	return f, err
}

func (h *handler) draftOf(c echo.Context, f assignmentview.Form) (assignmentdb.Draft, error) {
	opens, opensErr := parseLocal("opening time", f.Opens, f.Zone)
	due, dueErr := parseLocal("due time", f.Due, f.Zone)
	d := assignmentdb.Draft{
		ID: f.ID, Problems: slices.Clone(f.Problems), People: slices.Clone(f.People), HideProblems: f.Hide,
		Settings: assignmentdb.Settings{Title: f.Title, Opens: opens, Due: due, HoldExplanations: f.Hold, ShareStandings: f.Share},
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(f.MoreProblems, ",", " ")) {
		if address, err := url.Parse(name); err == nil {
			name = path.Base(address.Path)
		}
		d.Problems = append(d.Problems, name)
	}
	if err := cmp.Or(opensErr, dueErr); err != nil || !f.Everyone {
		return d, err
	}
	users, err := h.accounts.List(c.Request().Context(), httpx.Actor(c))
	for _, u := range users {
		if !u.Admin && !u.Disabled {
			d.People = append(d.People, u.ID)
		}
	}
	return d, err
}
