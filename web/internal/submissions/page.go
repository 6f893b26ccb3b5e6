package submissions

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/submissionview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/uploads"
)

// pageMemory holds the drawn page, whose lists and texts are all bounded.
const pageMemory = 2 << 20

func (h *handler) submissionPage(c echo.Context) error {
	sub, err := Find(c, h.submissions)
	if err != nil {
		return err
	}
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

	var failed [8]error
	view.Judgement, failed[0] = httpx.QueryNumber(c, "judgement", 0)
	view.Judgements, failed[1] = h.submissions.Judgements(ctx, sub)
	view.Earlier, failed[2] = h.submissions.Earlier(ctx, sub)
	view.Input, failed[3] = h.submissions.PreviewInput(ctx, sub)
	if sub.Result.Error != nil {
		view.Given, failed[4] = h.submissions.PreviewGivenOutput(ctx, sub)
	} else {
		view.Cases, view.Searches, failed[4] = h.pageOfCases(c, sub)
		view.Cover, failed[5] = h.submissions.Coverage(ctx, sub)
		if len(view.Cases) > 0 {
			view.Runs, view.MoreRuns, failed[7] = h.runs.Rankings(ctx, sub.ID, view.Cases[0].Number-1, len(view.Cases))
		}
		if sub.Answer != "" {
			view.Report, failed[6] = h.submissions.ExplainAnswer(ctx, sub)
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

// answerForm checks a program's output against a stored input.
func (h *handler) answerForm(c echo.Context) error {
	sub, err := Find(c, h.submissions)
	if err != nil {
		return err
	}
	output, fields, err := uploads.ReadAnswer(c.Request())
	var checked submissiondb.Submission
	if err == nil {
		checked, err = h.judge.SubmitAnswer(c.Request().Context(), httpx.Actor(c), sub, httpx.Submitter(c), output)
	}
	if err != nil {
		return h.showPage(c, sub, err, fields)
	}
	return seeSubmission(c, checked)
}

func seeSubmission(c echo.Context, s submissiondb.Submission) error {
	return c.Redirect(http.StatusSeeOther, ui.SubmissionURL(s.ID))
}
