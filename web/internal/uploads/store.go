package uploads

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/batchdb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/boardview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/templates/uploadview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// store stores an upload's inputs. At least one outcome is a submission.
func (h *handler) store(c echo.Context, u upload) ([]submission.Outcome, error) {
	ctx, key := c.Request().Context(), c.Request().Header.Get("Idempotency-Key")
	switch {
	case len(u.files) == 0:
		return nil, errs.Errorf(errs.Invalid, "there is no input: paste one, or choose a file")
	case !u.isBatch():
		one := u.single()
		one.Key = key
		sub, err := h.submissions.Submit(ctx, httpx.Actor(c), one)
		return []submission.Outcome{{Name: sub.Name, Submission: sub}}, err
	case u.answer != nil:
		return nil, errs.Errorf(errs.Invalid, "one output cannot answer several inputs: put x.out beside each x.in")
	}
	common := u.common()
	common.Key = key
	if len(u.files) > 1 { // an only archive's name is that of the file
		common.Name = strings.TrimSpace(u.fields.Get("name"))
	}
	outcomes, err := h.submissions.SubmitBatch(ctx, httpx.Actor(c), common, unpack.Files(u.files...))
	httpx.Charge(c, httpx.Uploads, max(len(outcomes)-1, 0))
	if err != nil || slices.ContainsFunc(outcomes, func(o submission.Outcome) bool { return o.Err == nil }) {
		return outcomes, err
	}
	return nil, submission.NothingStored(outcomes)
}

// batchOf sorts outcomes into the stored and the skipped.
func batchOf(c echo.Context, outcomes []submission.Outcome) (stored []submissiondb.Submission, skipped []batchdb.Skipped) {
	for _, outcome := range outcomes {
		if outcome.Err == nil {
			stored = append(stored, outcome.Submission)
			continue
		}
		_, reason := httpx.Report(c, outcome.Err)
		skipped = append(skipped, batchdb.Skipped{Name: outcome.Name, Reason: reason})
	}
	return stored, skipped
}

func (h *handler) apiUpload(c echo.Context) error {
	u, err := readUpload(c.Request())
	if err = cmp.Or(err, u.takeTexts()); err != nil {
		return err
	}
	outcomes, err := h.store(c, u)
	if err != nil {
		return withParameter(err)
	}
	stored, skipped := batchOf(c, outcomes)
	first := api.SubmissionOf(stored[0])
	c.Response().Header().Set("Location", "/api/v1"+first.Path())
	if !u.isBatch() {
		return c.JSON(http.StatusCreated, first)
	}
	return c.JSON(http.StatusCreated, api.Batch{Submission: first, Submissions: api.ListOf(stored, api.SubmissionOf), Skipped: api.List(skipped), Warnings: packageWarnings(outcomes)})
}

func (h *handler) uploadForm(c echo.Context) error {
	u, err := readUpload(c.Request())
	var outcomes []submission.Outcome
	if err = cmp.Or(err, u.takeTexts(), h.takeSample(c, &u)); err == nil {
		outcomes, err = h.store(c, u)
	}
	if err != nil {
		form := Form(c, h.problems)
		status, message := httpx.Report(c, err)
		form.Typed, form.Error, form.LostFiles = u.fields, message, u.chosen
		ask(&form, err)
		return httpx.Render(c, status, uploadview.Page(form))
	}
	httpx.RememberSubmitter(c, u.fields)
	if only := outcomes[0].Submission; len(outcomes) == 1 {
		// Someone who brings one puzzle, and no program's output, wants its board.
		if only.Result.CaseCount == 1 && only.Result.Blank && only.Answer == "" {
			return c.Redirect(http.StatusSeeOther, boardview.CaseAddress(only, 1).String())
		}
		return c.Redirect(http.StatusSeeOther, ui.SubmissionURL(only.ID))
	}
	stored, skipped := batchOf(c, outcomes)
	id, err := h.submissions.KeepBatch(c.Request().Context(), httpx.Actor(c), stored, skipped)
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, uploadview.BatchURL(id))
}

// takeSample makes a problem's sample the input, when its button was pressed.
func (h *handler) takeSample(c echo.Context, u *upload) error {
	slug := u.fields.Get("sample")
	if slug == "" {
		return nil
	}
	p, err := board.FindProblem(h.problems, slug)
	if err != nil {
		return err
	}
	u.fields.Set("problem", slug)
	u.fields.Del("from")
	if !u.fields.Has("submitter") {
		u.fields.Set("submitter", httpx.Submitter(c))
	}
	u.files = []unpack.Upload{{Name: "sample.in", Data: []byte(p.Describe().SampleInput)}}
	return nil
}

// Form returns a blank upload form.
func Form(c echo.Context, problems puzzle.Problems) uploadview.Form {
	form := uploadview.Form{Typed: url.Values{"submitter": {httpx.Submitter(c)}}}
	for _, p := range problems {
		form.Problems = append(form.Problems, p.Describe())
		for _, format := range intake.FormatNames(p) {
			if !slices.Contains(form.Formats, format) {
				form.Formats = append(form.Formats, format)
			}
		}
	}
	return form
}
