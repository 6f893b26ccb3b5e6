package submissions

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/searchdb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/submissionview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// caseSearchParts answers a script that follows a submission's searches.
func (h *handler) caseSearchParts(c echo.Context, sub submissiondb.Submission) error {
	if sub.Result.Error != nil {
		return errs.Errorf(errs.NotFound, "submission %d is malformed, so it has no searches", sub.ID)
	}
	cases, searches, err := h.pageOfCases(c, sub)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, submissionview.CaseTable(submissionview.Submission{Submission: sub, Cases: cases, Searches: searches}))
}

// pageOfCases returns the page of cases that holds the one asked for, with their
// searches. It reads the counts before the cases: a script stops polling when the
// counts say that all is done, and the cases must not be older than that.
func (h *handler) pageOfCases(c echo.Context, sub submissiondb.Submission) (cases []submissiondb.Case, searches *submissionview.CaseSearches, err error) {
	n, err := httpx.QueryNumber(c, "case", 1)
	if err != nil {
		return nil, nil, err
	}
	ctx := c.Request().Context()
	after := (min(max(n, 1), sub.Result.CaseCount) - 1) / submissionview.CasesPerPage * submissionview.CasesPerPage
	if h.samples[sub.Problem].IsSearchable {
		if searches, err = h.caseSearches(ctx, sub, after); err != nil {
			return nil, nil, err
		}
	}
	cases, err = h.submissions.Cases(ctx, sub, after, submissionview.CasesPerPage)
	return cases, searches, err
}

func (h *handler) caseSearches(ctx context.Context, sub submissiondb.Submission, after int) (*submissionview.CaseSearches, error) {
	counts, err := h.searches.CountCases(ctx, sub)
	view := &submissionview.CaseSearches{
		Counts: counts, IsGame: h.samples[sub.Problem].IsGame,
		Trouble: h.searches.Trouble(), Unfinished: map[int]searchdb.Search{},
	}
	if err != nil || counts.Pending+counts.Cancelled+counts.Failed == 0 {
		return view, err
	}
	found, err := h.searches.OfCases(ctx, sub, after, submissionview.CasesPerPage)
	for _, a := range found {
		if a.State != searchdb.Unasked && a.State != searchdb.Done {
			view.Unfinished[a.Case] = a
		}
	}
	return view, err
}
