package submissions

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/templates"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// caseSearchParts answers a script that follows a submission's searches.
func (h *handler) caseSearchParts(c echo.Context) error {
	submission, err := Find(c, h.archive)
	if err != nil {
		return err
	}
	if submission.Result.Error != nil {
		return errs.Errorf(errs.NotFound, "submission %d is malformed, so it has no searches", submission.ID)
	}
	view := templates.Submission{Submission: submission}
	if err := h.showCases(c, &view); err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, templates.CaseSearchParts(view))
}

// showCases fills in the page of cases that holds the one asked for, with their
// searches. It reads the counts first and the cases last, so that nothing on the
// page is behind counts which say that all is done.
func (h *handler) showCases(c echo.Context, view *templates.Submission) error {
	n, err := httpx.QueryNumber(c, "case", 1)
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	after := (min(max(n, 1), view.Result.CaseCount) - 1) / templates.CasesPerPage * templates.CasesPerPage
	if h.samples[view.Problem].IsSearchable {
		if view.Searches, err = h.caseSearches(ctx, view.Submission, after); err != nil {
			return err
		}
	}
	view.Cases, err = h.archive.Cases(ctx, view.Submission, after, templates.CasesPerPage)
	return err
}

func (h *handler) caseSearches(ctx context.Context, submission archive.Submission, after int) (*templates.CaseSearches, error) {
	counts, err := h.archive.CountAnalyses(ctx, submission)
	view := &templates.CaseSearches{
		SearchCounts: counts, IsGame: h.samples[submission.Problem].IsGame,
		Trouble: h.archive.SearchTrouble(), Unfinished: map[int]archive.Analysis{},
	}
	if err != nil || counts.Pending+counts.Cancelled+counts.Failed == 0 {
		return view, err
	}
	analyses, err := h.archive.Analyses(ctx, submission, after, templates.CasesPerPage)
	for _, a := range analyses {
		if a.State != archive.Unasked && a.State != archive.Done {
			view.Unfinished[a.Case] = a
		}
	}
	return view, err
}
