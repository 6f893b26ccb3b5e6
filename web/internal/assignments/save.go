package assignments

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/templates/assignmentview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// defaultPenalty makes late work earn nothing.
const defaultPenalty = 100

type draftReader func(context.Context, account.Actor, int64) (assignmentdb.Draft, error)

func (h *handler) saveForm(c echo.Context) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	f, err := readForm(c)
	var saved assignmentdb.Draft
	if err == nil && f.ID != 0 {
		saved, err = h.assignments.Draft(ctx, by, f.ID)
	}
	if err != nil {
		return err
	}
	d, refusal := h.draftOf(c, f, saved)
	if refusal == nil {
		d.ID, refusal = h.assignments.Save(ctx, by, d)
	}
	if refusal == nil && d.IsContest() {
		return c.Redirect(http.StatusSeeOther, ui.ContestURL(d.ID))
	} else if refusal == nil {
		return c.Redirect(http.StatusSeeOther, ui.AssignmentURL(d.ID))
	}
	if errs.KindOf(refusal) == errs.Conflict { // now that they have been told, they may insist
		f.Stale, f.Revision = true, saved.Revision
	}
	return h.showForm(c, f, refusal)
}

func readForm(c echo.Context) (f assignmentview.Form, err error) {
	fields, err := c.FormParams()
	if err != nil {
		return f, httpx.Unreadable(err)
	}
	f = assignmentview.Form{
		OpensText: fields.Get("opens"), DueText: fields.Get("due"), PenaltyText: fields.Get("late_penalty"),
		MoreProblems: fields.Get("more_problems"), Everyone: fields.Get("people") == "everyone",
		FreezeText: fields.Get("freeze"), MinutesText: fields.Get("penalty_minutes"),
	}
	f.Revision, f.People, f.Groups = int64(httpx.FormNumber(c, "revision")), httpx.FormIDs(c, "person"), httpx.FormIDs(c, "group")
	f.Settings = assignmentdb.Settings{
		Title: fields.Get("title"), Zone: typed.OneLine(fields.Get("zone")), HideProblems: fields.Has("hide_problems"),
		HoldExplanations: fields.Get("explanations") == "after-due", ShareStandings: fields.Has("share_standings"),
		AllowSuggestions: fields.Has("allow_suggestions"),
		Ranking:          assignmentdb.Ranking{Rules: rank.Rules(fields.Get("ranking")), Public: fields.Has("public_scoreboard")},
	}
	for _, slug := range fields["problem"] {
		problem := assignmentdb.Problem{Slug: slug, Withheld: slices.Contains(fields["withheld"], slug)}
		f.Choices = append(f.Choices, assignmentview.Choice{Problem: problem, Ticked: true, PointsText: fields.Get("points." + slug)})
	}
	if c.Param("id") != "" {
		f.ID, err = httpx.PathNumber(c, "id")
	}
	return f, err
}

// wholeNumber reads a field that may be left out. Any other text is -1, which the
// use case refuses with the range that it takes.
func wholeNumber(text string, fallback int) int {
	if text = strings.TrimSpace(text); text == "" {
		return fallback
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		return -1
	}
	return n
}

func (h *handler) draftOf(c echo.Context, f assignmentview.Form, saved assignmentdb.Draft) (assignmentdb.Draft, error) {
	var opensErr, dueErr error
	d := f.Draft
	d.Opens, opensErr = opensField.parse(f.OpensText, f.Zone, saved.Opens)
	d.Due, dueErr = dueField.parse(f.DueText, f.Zone, shownDue(saved.Settings))
	if d.IsContest() {
		d.Due, d.Penalty = assignmentdb.DueFor(d.Due), wholeNumber(f.MinutesText, assignmentdb.DefaultPenalty)
		d.Freeze = time.Duration(min(max(-1, wholeNumber(f.FreezeText, 0)), math.MaxInt32/60)) * time.Minute // bounded, so that it cannot overflow
	}
	d.LatePenalty = wholeNumber(f.PenaltyText, defaultPenalty)
	for _, choice := range f.Choices {
		choice.Points = wholeNumber(choice.PointsText, assignmentdb.DefaultPoints)
		d.Problems = append(d.Problems, choice.Problem)
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(f.MoreProblems, ",", " ")) {
		if address, err := url.Parse(name); err == nil {
			name = path.Base(address.Path)
		}
		d.Problems = append(d.Problems, assignmentdb.Problem{Slug: name, Points: assignmentdb.DefaultPoints})
	}
	if err := cmp.Or(opensErr, dueErr); err != nil || !f.Everyone {
		return d, err
	}
	if len(f.People)+len(f.Groups) > 0 {
		return d, errs.Errorf(errs.Invalid, "you chose every member, and also ticked some: choose “Only those ticked”, or untick them")
	}
	users, err := h.accounts.List(c.Request().Context(), httpx.Actor(c))
	for _, u := range users {
		if !u.Admin && !u.Disabled {
			d.People = append(d.People, u.ID)
		}
	}
	return d, err
}
