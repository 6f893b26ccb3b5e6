package submissions

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/templates"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/uploads"
)

func (h *handler) submissionPage(c echo.Context) error {
	sub, err := Find(c, h.submissions)
	if err != nil {
		return err
	}
	view, err := h.submissionView(c, sub)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, templates.SubmissionPage(view))
}

func (h *handler) submissionView(c echo.Context, sub submission.Submission) (templates.Submission, error) {
	ctx := c.Request().Context()
	view := templates.Submission{Submission: sub, Form: uploads.Form(c, h.problems), HasPictures: h.samples[sub.Problem].Picture != nil}
	p, err := board.FindProblem(h.problems, sub.Problem)
	if err != nil {
		return view, err
	}
	view.Description = p.Describe()

	var failed [7]error
	view.Judgement, failed[0] = httpx.QueryNumber(c, "judgement", 0)
	view.Judgements, failed[1] = h.submissions.Judgements(ctx, sub)
	view.Earlier, failed[2] = h.submissions.Earlier(ctx, sub)
	view.Input, failed[3] = h.submissions.PreviewInput(ctx, sub)
	if sub.Result.Error != nil {
		view.Given, failed[4] = h.submissions.PreviewGivenOutput(ctx, sub)
		return view, errors.Join(failed[:]...)
	}

	failed[4] = h.showCases(c, &view)
	view.Cover, failed[5] = h.submissions.Coverage(ctx, sub)
	if sub.Answer != "" {
		view.Report, failed[6] = h.submissions.ExplainAnswer(ctx, sub)
	}
	return view, errors.Join(failed[:]...)
}

// refuseOnPage shows a submission's page again, with why one of its forms was
// refused and what was typed there.
func (h *handler) refuseOnPage(c echo.Context, sub submission.Submission, refusal error, typed url.Values) error {
	view, err := h.submissionView(c, sub)
	if err != nil {
		return err
	}
	status, message := httpx.Report(c, refusal)
	view.Error, view.Typed = message, typed
	return httpx.Render(c, status, templates.SubmissionPage(view))
}

// answerForm checks a program's output against a stored input.
func (h *handler) answerForm(c echo.Context) error {
	sub, err := Find(c, h.submissions)
	if err != nil {
		return err
	}
	output, fields, err := uploads.ReadAnswer(c.Request())
	var checked submission.Submission
	if err == nil {
		checked, err = h.judge.SubmitAnswer(c.Request().Context(), httpx.Actor(c), sub, httpx.Submitter(c), output)
	}
	if err != nil {
		return h.refuseOnPage(c, sub, err, fields)
	}
	return seeSubmission(c, checked)
}

func seeSubmission(c echo.Context, s submission.Submission) error {
	return c.Redirect(http.StatusSeeOther, templates.SubmissionURL(s))
}
