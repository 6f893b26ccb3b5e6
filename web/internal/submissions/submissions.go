// Package submissions serves one submission: its page, its forms, its files and
// its JSON.
package submissions

import (
	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/sample"
)

type handler struct {
	problems    puzzle.Problems
	submissions *submission.Submissions
	searches    *search.Service
	runs        *score.Runs
	samples     map[string]sample.Sample
}

// Routes returns the area's routes.
func Routes(problems puzzle.Problems, submissions *submission.Submissions, searches *search.Service, runs *score.Runs) []httpx.Route {
	h := &handler{problems, submissions, searches, runs, sample.All(problems)}
	return []httpx.Route{
		httpx.Get("/submissions/:id", httpx.Reader, h.submissionPage),
		httpx.Get("/submissions/:id/searches", httpx.Reader, h.caseSearchParts),
		httpx.Post("/submissions/:id/answer", httpx.Writer, httpx.Limited(httpx.Uploads, h.answerForm)),
		httpx.Post("/submissions/:id/tags", httpx.Writer, h.tagsForm),
		httpx.Post("/submissions/:id/erase", httpx.Admin, h.eraseForm),
		httpx.Get("/api/v1/submissions/:id", httpx.Reader, h.apiSubmission),
		httpx.Get("/api/v1/submissions/:id/input", httpx.Reader, h.apiInput),
		httpx.Get("/api/v1/submissions/:id/output", httpx.Reader, h.apiOutput),
		httpx.Get("/api/v1/submissions/:id/answer", httpx.Reader, h.apiGivenOutput),
		httpx.Get("/api/v1/submissions/:id/report", httpx.Reader, h.apiReport),
	}
}

// Find returns the submission that the path names, as the judgement that
// the query names left it.
func Find(c echo.Context, submissions *submission.Submissions) (submissiondb.Submission, error) {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return submissiondb.Submission{}, err
	}
	judgement, err := httpx.QueryNumber(c, "judgement", 0)
	if err != nil {
		return submissiondb.Submission{}, err
	}
	return submissions.AsJudged(c.Request().Context(), id, judgement)
}
