// Package submissions serves one submission: its page, its forms, its files and
// its JSON.
package submissions

import (
	"cmp"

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
	find := Finder(submissions)
	return []httpx.Route{
		httpx.Get("/submissions/:id", httpx.Reader, httpx.With(find, h.submissionPage)),
		httpx.Get("/submissions/:id/searches", httpx.Reader, httpx.With(find, h.caseSearchParts)),
		httpx.Post("/submissions/:id/answer", httpx.Writer, httpx.Limited(httpx.Uploads, httpx.With(find, h.answerForm))),
		httpx.Post("/submissions/:id/tags", httpx.Writer, httpx.With(find, h.tagsForm)),
		httpx.Post("/submissions/:id/erase", httpx.Admin, httpx.WithID(h.eraseForm)),
		httpx.Get("/api/v1/submissions/:id", httpx.Reader, httpx.With(find, h.apiSubmission)),
		httpx.Get("/api/v1/submissions/:id/input", httpx.Reader, httpx.With(find, h.apiInput)),
		httpx.Get("/api/v1/submissions/:id/output", httpx.Reader, httpx.With(find, h.apiOutput)),
		httpx.Get("/api/v1/submissions/:id/answer", httpx.Reader, httpx.With(find, h.apiGivenOutput)),
		httpx.Get("/api/v1/submissions/:id/report", httpx.Reader, httpx.With(find, h.apiReport)),
	}
}

// Finder returns a function that finds the submission that the path names, as the
// judgement that the query names left it.
func Finder(submissions *submission.Submissions) func(echo.Context) (submissiondb.Submission, error) {
	return func(c echo.Context) (submissiondb.Submission, error) {
		id, err := httpx.PathNumber(c, "id")
		judgement, judgementErr := httpx.QueryNumber(c, "judgement", 0)
		if err := cmp.Or(err, judgementErr); err != nil {
			return submissiondb.Submission{}, err
		}
		return submissions.AsJudged(c.Request().Context(), id, judgement)
	}
}
