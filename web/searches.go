package web

import (
	"context"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/templates"
)

func (s *server) searchesPage(c echo.Context) error {
	status, err := s.archive.Searches(c.Request().Context())
	if err != nil {
		return err
	}
	const runningShown = 20
	running, err := s.archive.RunningSearches(c.Request().Context(), runningShown)
	if err != nil {
		return err
	}
	return s.render(c, http.StatusOK, templates.SearchesPage(status, running))
}

type searchesJSON struct {
	Waiting    int          `json:"waiting"`
	Running    int          `json:"running"`
	Finished   int          `json:"finished"`
	LastMinute int          `json:"finished_last_minute"`
	Workers    []workerJSON `json:"workers"`
	Trouble    string       `json:"trouble,omitempty"`
}

type workerJSON struct {
	Name    string `json:"name"`
	Jobs    int    `json:"jobs"`
	Running int    `json:"running"`
}

func (s *server) apiSearches(c echo.Context) error {
	status, err := s.archive.Searches(c.Request().Context())
	if err != nil {
		return err
	}
	reply := searchesJSON{
		Waiting: status.Pending - status.Running, Running: status.Running, Finished: status.Ended,
		LastMinute: status.LastMinute, Workers: []workerJSON{}, Trouble: status.Trouble,
	}
	for _, w := range status.Workers {
		reply.Workers = append(reply.Workers, workerJSON{w.Name, w.Jobs, len(w.Running)})
	}
	return sendLive(c, http.StatusOK, reply)
}

// caseSearchParts answers a script that follows a submission's searches.
func (s *server) caseSearchParts(c echo.Context) error {
	submission, err := s.submission(c)
	if err != nil {
		return err
	}
	if submission.Result.Error != nil {
		return archive.Errorf(archive.NotFound, "submission %d is malformed, so it has no searches", submission.ID)
	}
	view := templates.Submission{Submission: submission}
	if err := s.showCases(c, &view); err != nil {
		return err
	}
	return s.render(c, http.StatusOK, templates.CaseSearchParts(view))
}

// showCases fills in the page of cases that holds the one asked for, with their
// searches. It reads the counts first and the cases last, so that nothing on the
// page is behind counts which say that all is done.
func (s *server) showCases(c echo.Context, view *templates.Submission) error {
	n, err := queryNumber(c, "case", 1)
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	after := (min(max(n, 1), view.Result.CaseCount) - 1) / templates.CasesPerPage * templates.CasesPerPage
	if s.samples[view.Problem].isSearchable {
		if view.Searches, err = s.caseSearches(ctx, view.Submission, after); err != nil {
			return err
		}
	}
	view.Cases, err = s.archive.Cases(ctx, view.Submission, after, templates.CasesPerPage)
	return err
}

func (s *server) caseSearches(ctx context.Context, submission archive.Submission, after int) (*templates.CaseSearches, error) {
	counts, err := s.archive.CountAnalyses(ctx, submission)
	view := &templates.CaseSearches{
		SearchCounts: counts, IsGame: s.samples[submission.Problem].isGame,
		Trouble: s.archive.SearchTrouble(), Unfinished: map[int]archive.Analysis{},
	}
	if err != nil || counts.Pending+counts.Cancelled+counts.Failed == 0 {
		return view, err
	}
	analyses, err := s.archive.Analyses(ctx, submission, after, templates.CasesPerPage)
	for _, a := range analyses {
		if a.State != archive.Unasked && a.State != archive.Done {
			view.Unfinished[a.Case] = a
		}
	}
	return view, err
}

// analyseAll counts a large submission as several requests.
func (s *server) analyseAll(c echo.Context, submission archive.Submission) error {
	s.charge(c, searches, (submission.Result.CaseCount-1)/templates.CasesPerPage)
	return s.archive.AnalyseAll(c.Request().Context(), submission)
}

func (s *server) cancelAll(c echo.Context, submission archive.Submission) error {
	return s.archive.CancelAll(c.Request().Context(), submission)
}

// changeSearches starts or cancels a submission's searches, and sends a browser
// without scripts back to the same page of cases.
func (s *server) changeSearches(change func(echo.Context, archive.Submission) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		submission, err := s.submission(c)
		if err != nil {
			return err
		}
		if err := change(c, submission); err != nil {
			return err
		}
		if wantsJSON(c.Request()) {
			return c.NoContent(http.StatusNoContent)
		}
		back := url.URL{Path: templates.SubmissionURL(submission), RawQuery: c.QueryParams().Encode(), Fragment: "cases"}
		return c.Redirect(http.StatusSeeOther, back.String())
	}
}
