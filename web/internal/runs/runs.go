// Package runs serves the scores of solvers that an archive keeps: their ranking
// on a submission's page, each run's boards, and the replay of each game.
package runs

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/store/rundb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/runview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/submissions"
)

type handler struct {
	runs        *score.Runs
	submissions *submission.Submissions
	hints       *search.Hints
}

// Routes returns the area's routes.
func Routes(runs *score.Runs, stored *submission.Submissions, hints *search.Hints) []httpx.Route {
	h := &handler{runs, stored, hints}
	return []httpx.Route{
		httpx.Get("/runs/:id", httpx.Reader, httpx.WithID(h.runPage)),
		httpx.Get("/runs/:id/boards/:n", httpx.Reader, httpx.WithID(h.replayPage)),
		httpx.Post("/runs/:id/erase", httpx.Admin, httpx.WithID(h.erase)),
		httpx.Post("/api/v1/runs", httpx.Writer, httpx.Limited(httpx.Uploads, h.apiKeep)),
		httpx.Get("/api/v1/submissions/:id/runs", httpx.Reader, httpx.With(submissions.Finder(stored), h.apiRanking)),
	}
}

// find returns a run with its submission.
func (h *handler) find(c echo.Context, id int64) (r rundb.Run, s submissiondb.Submission, err error) {
	if r, err = h.runs.Run(c.Request().Context(), id); err == nil {
		s, err = h.submissions.Submission(c.Request().Context(), r.SubmissionID)
	}
	return r, s, err
}

func (h *handler) runPage(c echo.Context, id int64) error {
	r, s, err := h.find(c, id)
	after, afterErr := httpx.QueryNumber(c, "after", 0)
	if err := cmp.Or(err, afterErr); err != nil {
		return err
	}
	after = min(max(0, after), r.BoardCount-1)
	r, boards, err := h.runs.WorstBoards(c.Request().Context(), r, after, runview.BoardsPerPage)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, runview.Page(r, s, boards, after))
}

func (h *handler) erase(c echo.Context, id int64) error {
	r, _, err := h.find(c, id)
	if err != nil {
		return httpx.RedirectAfterErase(c, err, "/submissions")
	}
	err = h.runs.Erase(c.Request().Context(), httpx.Actor(c), r)
	return httpx.RedirectAfterErase(c, err, runview.RankingURL(r))
}
