package assignments

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/templates/assignmentview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) newPage(c echo.Context) error {
	now := time.Now().In(httpx.ReaderZone(c))
	due := time.Date(now.Year(), now.Month(), now.Day()+7, 23, 59, 0, 0, now.Location())
	s := assignmentdb.Settings{Opens: now, Due: due, LatePenalty: defaultPenalty}
	if rules := rank.Rules(c.QueryParam("ranking")); rules != "" { // a contest as the ICPC holds them
		s.Opens, s.HideProblems = now.Truncate(time.Hour).Add(time.Hour), true
		s.Due, s.Ranking = assignmentdb.DueFor(s.Opens.Add(5*time.Hour)), assignmentdb.Ranking{Rules: rules, Penalty: assignmentdb.DefaultPenalty, Freeze: time.Hour}
	}
	f := formOf(c, assignmentdb.Draft{Settings: s})
	f.Everyone = true
	return h.showForm(c, f, nil)
}

// draftPage returns a handler that shows the draft that read makes of an assignment.
func (h *handler) draftPage(read draftReader) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, err := httpx.PathNumber(c, "id")
		if err != nil {
			return err
		}
		d, err := read(c.Request().Context(), httpx.Actor(c), id)
		if err != nil {
			return err
		}
		return h.showForm(c, formOf(c, d), nil)
	}
}

func formOf(c echo.Context, d assignmentdb.Draft) assignmentview.Form {
	zone := zoneOf(c, d.Settings)
	d.Zone = zone.String()
	f := assignmentview.Form{Draft: d, OpensText: formatLocal(d.Opens, zone), DueText: formatLocal(shownDue(d.Settings), zone), PenaltyText: fmt.Sprint(d.LatePenalty)}
	f.FreezeText, f.MinutesText = fmt.Sprint(rank.Minute(d.Freeze)), fmt.Sprint(assignmentdb.DefaultPenalty)
	if d.IsContest() {
		f.MinutesText = fmt.Sprint(d.Penalty)
	}
	for _, p := range d.Problems {
		f.Choices = append(f.Choices, assignmentview.Choice{Problem: p, Ticked: true, PointsText: fmt.Sprint(p.Points)})
	}
	return f
}

// showForm offers the ticked problems first, in their order, and then the first
// page of all the others.
func (h *handler) showForm(c echo.Context, f assignmentview.Form, refusal error) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	for i, choice := range f.Choices {
		f.Choices[i].Title = choice.Slug
		if p, err := h.catalog.Find(ctx, by, choice.Slug); err == nil {
			f.Choices[i].Title = p.Title
		}
	}
	list, listErr := h.catalog.List(ctx, by, problemdb.Query{})
	users, usersErr := h.accounts.List(ctx, by)
	groups, err := h.accounts.Groups(ctx, by)
	if err := errors.Join(listErr, usersErr, err); err != nil {
		return err
	}
	for _, p := range list.Rows {
		if !slices.ContainsFunc(f.Choices, func(c assignmentview.Choice) bool { return c.Slug == p.Slug }) {
			f.Choices = append(f.Choices, assignmentview.Choice{Problem: assignmentdb.Problem{Slug: p.Slug, Title: p.Title}, PointsText: fmt.Sprint(assignmentdb.DefaultPoints)})
		}
	}
	f.HasMore, f.OfferedGroups = list.Next != "", groups
	f.OfferedPeople = slices.DeleteFunc(users, func(u accountdb.User) bool { return u.Disabled && !slices.Contains(f.People, u.ID) })
	var status int
	status, f.Error = httpx.FormStatus(c, refusal)
	return httpx.Render(c, status, assignmentview.FormPage(f))
}
