package submissions

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/templates"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// caseSearchParts answers a script that follows a submission's searches.
func (h *handler) caseSearchParts(c echo.Context) error {
	sub, err := Find(c, h.submissions)
	if err != nil {
		return err
	}
	if sub.Result.Error != nil {
		return errs.Errorf(errs.NotFound, "submission %d is malformed, so it has no searches", sub.ID)
	}
	view := templates.Submission{Submission: sub}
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
	view.Cases, err = h.submissions.Cases(ctx, view.Submission, after, templates.CasesPerPage)
	return err
}

func (h *handler) caseSearches(ctx context.Context, sub submission.Submission, after int) (*templates.CaseSearches, error) {
	counts, err := h.searches.CountAnalyses(ctx, sub)
	view := &templates.CaseSearches{
		SearchCounts: counts, IsGame: h.samples[sub.Problem].IsGame,
		Trouble: h.searches.SearchTrouble(), Unfinished: map[int]search.Search{},
	}
	if err != nil || counts.Pending+counts.Cancelled+counts.Failed == 0 {
		return view, err
	}
	analyses, err := h.searches.Analyses(ctx, sub, after, templates.CasesPerPage)
	for _, a := range analyses {
		if a.State != search.Unasked && a.State != search.Done {
			view.Unfinished[a.Case] = a
		}
	}
	return view, err
}
