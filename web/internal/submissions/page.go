package submissions

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/submissionview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/uploads"
)

// pageMemory holds the drawn page, whose lists and texts are all bounded.
const pageMemory = 2 << 20

func (h *handler) submissionPage(c echo.Context, sub submissiondb.Submission) error {
	return h.showPage(c, sub, nil, nil)
}

// showPage draws a submission's page. If one of its forms was refused, it shows
// why, and what was typed there.
func (h *handler) showPage(c echo.Context, sub submissiondb.Submission, refusal error, typed url.Values) error {
	ctx := c.Request().Context()
	view := submissionview.Submission{Submission: sub, Typed: typed, Form: uploads.Form(c, h.problems), HasPictures: h.samples[sub.Problem].Picture != nil}
	p, err := board.FindProblem(h.problems, sub.Problem)
	if err != nil {
		return err
	}
	view.MayLabel = httpx.Actor(c).MayLabel(sub)
	view.Description, view.CaseAsked = p.Describe(), c.QueryParams().Has("case")

	view.Judgement, _ = httpx.QueryNumber(c, "judgement", 0) // Finder has checked it
	var failed [9]error
	view.Judgements, failed[0] = h.submissions.Judgements(ctx, sub)
	view.Earlier, failed[1] = h.submissions.Earlier(ctx, sub)
	view.Input, failed[2] = h.submissions.PreviewInput(ctx, sub)
	view.Credit = credit(c, sub)
	if view.MayLabel {
		view.Batch, failed[3] = h.submissions.BatchOf(ctx, sub)
	}
	if httpx.Actor(c).Admin {
		view.Losses, failed[4] = h.submissions.Losses(ctx, sub)
	}
	if sub.Result.Error != nil {
		view.Given, failed[5] = h.submissions.PreviewGivenOutput(ctx, sub)
	} else {
		view.Cases, view.Searches, failed[5] = h.pageOfCases(c, sub)
		view.Cover, failed[6] = h.submissions.Coverage(ctx, sub)
		if len(view.Cases) > 0 {
			view.Runs, view.MoreRuns, failed[7] = h.runs.Rankings(ctx, sub.ID, view.Cases[0].Number-1, len(view.Cases))
		}
		if sub.Answer != "" {
			view.Report, failed[8] = h.submissions.ExplainAnswer(ctx, sub)
		}
	}
	if err := errors.Join(failed[:]...); err != nil {
		return err
	}
	if err := httpx.Reserve(c, pageMemory); err != nil {
		return err
	}
	var status int
	status, view.Error = httpx.FormStatus(c, refusal)
	return httpx.Render(c, status, submissionview.Page(view))
}

// credit returns the name that the page's forms suggest for whose work they send, or
// "" if that is the reader's own. Whoever mends an input, and a teacher who checks an
// output, most likely acts for its submitter. Anyone else brings their own program.
func credit(c echo.Context, sub submissiondb.Submission) string {
	by := httpx.Actor(c)
	switch {
	case sub.Submitter == by.Name, by.ID != 0 && !by.Admin:
		return ""
	case by.Admin, sub.Result.Error != nil:
		return sub.Submitter
	}
	return httpx.Submitter(c)
}

// answerForm checks a program's output against a stored input.
func (h *handler) answerForm(c echo.Context, sub submissiondb.Submission) error {
	output, fields, err := uploads.ReadAnswer(c.Request())
	var checked submissiondb.Submission
	if err == nil {
		checked, err = h.submissions.SubmitAnswer(c.Request().Context(), httpx.Actor(c), sub,
			submission.Upload{Answer: output, Submitter: httpx.Submitter(c), Credit: strings.TrimSpace(fields.Get("credit"))})
	}
	if err != nil {
		return h.showPage(c, sub, err, fields)
	}
	return seeSubmission(c, checked)
}

func seeSubmission(c echo.Context, s submissiondb.Submission) error {
	return c.Redirect(http.StatusSeeOther, ui.SubmissionURL(s.ID))
}
