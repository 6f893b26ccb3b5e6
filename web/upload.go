package web

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/unpack"
	"github.com/contestarchive/contest-archive/templates"
)

// store stores an upload's inputs. At least one outcome is a submission.
func (s *server) store(c echo.Context, u upload) ([]archive.Outcome, error) {
	ctx, key := c.Request().Context(), c.Request().Header.Get("Idempotency-Key")
	switch {
	case len(u.files) == 0:
		return nil, archive.Errorf(archive.Invalid, "there is no input: paste one, or choose a file")
	case !u.isBatch():
		one := u.single()
		one.Key = key
		submission, err := s.archive.Submit(ctx, s.actor(c), one)
		return []archive.Outcome{{Name: submission.Name, Submission: submission}}, err
	case u.answer != nil:
		return nil, archive.Errorf(archive.Invalid, "one output cannot answer several inputs: put x.out beside each x.in")
	}
	common := u.common()
	common.Key = key
	outcomes, err := s.archive.SubmitBatch(ctx, s.actor(c), common, unpack.Files(u.files...))
	s.charge(c, uploads, len(outcomes)-1)
	if err != nil || slices.ContainsFunc(outcomes, func(o archive.Outcome) bool { return o.Err == nil }) {
		return outcomes, err
	}
	return nil, nothingStored(outcomes)
}

// nothingStored picks the gravest reason that a batch gave no submission.
func nothingStored(outcomes []archive.Outcome) error {
	if len(outcomes) == 0 {
		return archive.Errorf(archive.Invalid, "the upload holds no files")
	}
	worst := outcomes[max(0, slices.IndexFunc(outcomes, func(o archive.Outcome) bool { return archive.KindOf(o.Err) != archive.Invalid }))]
	return archive.Errorf(archive.KindOf(worst.Err), "nothing was stored; %s: %w", worst.Name, worst.Err)
}

// batchOf sorts outcomes into the stored and the skipped.
func (s *server) batchOf(c echo.Context, outcomes []archive.Outcome) (stored []archive.Submission, skipped []api.Skipped) {
	for _, outcome := range outcomes {
		if outcome.Err == nil {
			stored = append(stored, outcome.Submission)
			continue
		}
		_, reason := s.report(c, outcome.Err)
		skipped = append(skipped, api.Skipped{Name: outcome.Name, Reason: reason})
	}
	return stored, skipped
}

func (s *server) apiUpload(c echo.Context) error {
	u, err := readUpload(c.Request())
	if err = cmp.Or(err, u.takeTexts()); err != nil {
		return err
	}
	outcomes, err := s.store(c, u)
	if err != nil {
		return err
	}
	stored, skipped := s.batchOf(c, outcomes)
	first := api.SubmissionOf(stored[0])
	c.Response().Header().Set("Location", "/api/v1"+first.Path())
	if !u.isBatch() {
		return c.JSON(http.StatusCreated, first)
	}
	return c.JSON(http.StatusCreated, api.Batch{Submission: first, Submissions: submissionsJSON(stored), Skipped: api.List(skipped)})
}

func (s *server) uploadForm(c echo.Context) error {
	u, err := readUpload(c.Request())
	var outcomes []archive.Outcome
	if err = cmp.Or(err, u.takeTexts(), s.takeSample(&u)); err == nil {
		outcomes, err = s.store(c, u)
	}
	if err != nil {
		form := s.uploadView(c)
		status, message := s.report(c, err)
		form.Typed, form.Error = u.fields, message
		return s.render(c, status, templates.UploadPage(form))
	}
	s.rememberSubmitter(c, u.fields)
	if only := outcomes[0].Submission; len(outcomes) == 1 {
		// Someone who brings one puzzle, and no program's output, wants its board.
		if only.Result.CaseCount == 1 && archive.IsPuzzle(only.Result.Summary) && only.Answer == "" {
			return c.Redirect(http.StatusSeeOther, templates.CaseAddress(only, 1).String())
		}
		return seeSubmission(c, only)
	}
	stored, skipped := s.batchOf(c, outcomes)
	return s.render(c, http.StatusOK, templates.BatchPage(s.listOf(stored), skipped))
}

// takeSample makes a problem's sample the input, when its button was pressed.
func (s *server) takeSample(u *upload) error {
	slug := u.fields.Get("sample")
	if slug == "" {
		return nil
	}
	p, err := s.archive.Problem(slug)
	if err != nil {
		return err
	}
	u.fields.Set("problem", slug)
	u.fields.Del("from")
	u.files = []unpack.Upload{{Name: "sample.in", Data: []byte(p.Describe().SampleInput)}}
	return nil
}

// uploadView returns a blank upload form.
func (s *server) uploadView(c echo.Context) templates.UploadForm {
	form := templates.UploadForm{Typed: url.Values{"submitter": {cookie(c, "submitter")}}}
	for _, p := range s.archive.Problems() {
		form.Problems = append(form.Problems, p.Describe())
		for _, format := range intake.FormatNames(p) {
			if !slices.Contains(form.Formats, format) {
				form.Formats = append(form.Formats, format)
			}
		}
	}
	return form
}

// rememberSubmitter has the browser keep the name that a form was signed with.
func (s *server) rememberSubmitter(c echo.Context, fields url.Values) {
	if name := fields.Get("submitter"); fields.Has("submitter") && name != cookie(c, "submitter") {
		c.SetCookie(&http.Cookie{
			Name: "submitter", Value: url.PathEscape(name), Path: "/",
			MaxAge: 365 * 24 * 60 * 60, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		})
	}
}

func seeSubmission(c echo.Context, s archive.Submission) error {
	return c.Redirect(http.StatusSeeOther, templates.SubmissionURL(s))
}
