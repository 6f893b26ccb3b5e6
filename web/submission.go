package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/templates"
)

func (s *server) submissionPage(c echo.Context) error {
	submission, err := s.submission(c)
	if err != nil {
		return err
	}
	view, err := s.submissionView(c, submission)
	if err != nil {
		return err
	}
	return s.render(c, http.StatusOK, templates.SubmissionPage(view))
}

func (s *server) submissionView(c echo.Context, submission archive.Submission) (templates.Submission, error) {
	ctx := c.Request().Context()
	view := templates.Submission{Submission: submission, Form: s.uploadView(c), HasPictures: s.samples[submission.Problem].picture != nil}
	p, err := s.archive.Problem(submission.Problem)
	if err != nil {
		return view, err
	}
	view.Description = p.Describe()

	var errs [7]error
	view.Judgement, errs[0] = queryNumber(c, "judgement", 0)
	view.Judgements, errs[1] = s.archive.Judgements(ctx, submission)
	view.Earlier, errs[2] = s.archive.Earlier(ctx, submission)
	view.Input, errs[3] = s.archive.PreviewInput(ctx, submission)
	if submission.Result.Error != nil {
		view.Given, errs[4] = s.archive.PreviewGivenOutput(ctx, submission)
		return view, errors.Join(errs[:]...)
	}

	errs[4] = s.showCases(c, &view)
	view.Cover, errs[5] = s.archive.Coverage(ctx, submission)
	if submission.Answer != "" {
		view.Report, errs[6] = s.archive.ExplainAnswer(ctx, submission)
	}
	return view, errors.Join(errs[:]...)
}

// refuseOnPage shows a submission's page again, with why one of its forms was
// refused and what was typed there.
func (s *server) refuseOnPage(c echo.Context, submission archive.Submission, refusal error, typed url.Values) error {
	view, err := s.submissionView(c, submission)
	if err != nil {
		return err
	}
	status, message := s.report(c, refusal)
	view.Error, view.Typed = message, typed
	return s.render(c, status, templates.SubmissionPage(view))
}

// answerForm checks a program's output against a stored input.
func (s *server) answerForm(c echo.Context) error {
	submission, err := s.submission(c)
	if err != nil {
		return err
	}
	u, err := readUpload(c.Request())
	if err = cmp.Or(err, u.takeTexts()); err == nil && u.answer == nil {
		err = archive.Errorf(archive.Invalid, "there is no output to check: paste it, or choose its file")
	}
	var checked archive.Submission
	if err == nil {
		checked, err = s.archive.SubmitAnswer(c.Request().Context(), s.actor(c), submission, cookie(c, "submitter"), u.answer)
	}
	if err != nil {
		return s.refuseOnPage(c, submission, err, u.fields)
	}
	return seeSubmission(c, checked)
}
