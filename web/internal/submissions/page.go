package submissions

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/templates"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/uploads"
)

func (h *handler) submissionPage(c echo.Context) error {
	submission, err := Find(c, h.archive)
	if err != nil {
		return err
	}
	view, err := h.submissionView(c, submission)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, templates.SubmissionPage(view))
}

func (h *handler) submissionView(c echo.Context, submission archive.Submission) (templates.Submission, error) {
	ctx := c.Request().Context()
	view := templates.Submission{Submission: submission, Form: uploads.Form(c, h.archive.Problems()), HasPictures: h.samples[submission.Problem].Picture != nil}
	p, err := h.archive.Problem(submission.Problem)
	if err != nil {
		return view, err
	}
	view.Description = p.Describe()

	var failed [7]error
	view.Judgement, failed[0] = httpx.QueryNumber(c, "judgement", 0)
	view.Judgements, failed[1] = h.archive.Judgements(ctx, submission)
	view.Earlier, failed[2] = h.archive.Earlier(ctx, submission)
	view.Input, failed[3] = h.archive.PreviewInput(ctx, submission)
	if submission.Result.Error != nil {
		view.Given, failed[4] = h.archive.PreviewGivenOutput(ctx, submission)
		return view, errors.Join(failed[:]...)
	}

	failed[4] = h.showCases(c, &view)
	view.Cover, failed[5] = h.archive.Coverage(ctx, submission)
	if submission.Answer != "" {
		view.Report, failed[6] = h.archive.ExplainAnswer(ctx, submission)
	}
	return view, errors.Join(failed[:]...)
}

// refuseOnPage shows a submission's page again, with why one of its forms was
// refused and what was typed there.
func (h *handler) refuseOnPage(c echo.Context, submission archive.Submission, refusal error, typed url.Values) error {
	view, err := h.submissionView(c, submission)
	if err != nil {
		return err
	}
	status, message := httpx.Report(c, refusal)
	view.Error, view.Typed = message, typed
	return httpx.Render(c, status, templates.SubmissionPage(view))
}

// answerForm checks a program's output against a stored input.
func (h *handler) answerForm(c echo.Context) error {
	submission, err := Find(c, h.archive)
	if err != nil {
		return err
	}
	output, fields, err := uploads.ReadAnswer(c.Request())
	var checked archive.Submission
	if err == nil {
		checked, err = h.archive.SubmitAnswer(c.Request().Context(), httpx.Actor(c), submission, httpx.Submitter(c), output)
	}
	if err != nil {
		return h.refuseOnPage(c, submission, err, fields)
	}
	return seeSubmission(c, checked)
}

func seeSubmission(c echo.Context, s archive.Submission) error {
	return c.Redirect(http.StatusSeeOther, templates.SubmissionURL(s))
}
