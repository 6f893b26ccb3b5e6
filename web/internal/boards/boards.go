// Package boards serves the page of a case or a board, with its pictures, its
// search, and the games and drawings that people make on it.
package boards

import (
	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/boardview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/sample"
)

type handler struct {
	problems    puzzle.Problems
	submissions *submission.Submissions
	boards      *board.Boards
	searches    *search.Service
	hints       *search.Hints
	samples     map[string]sample.Sample
}

// Routes returns the area's routes.
func Routes(
	problems puzzle.Problems, submissions *submission.Submissions,
	boards *board.Boards, searches *search.Service, hints *search.Hints,
) []httpx.Route {
	h := &handler{problems, submissions, boards, searches, hints, sample.All(problems)}
	routes := []httpx.Route{
		httpx.Get("/problems/:slug/best", httpx.Reader, h.recordsPage),
		httpx.Post("/boards/:id/hints", httpx.Reader, httpx.Limited(httpx.Searches, httpx.With(h.readWork, h.hint))),
		httpx.Post("/boards/:id/check", httpx.Reader, httpx.With(h.readWork, h.checkDrawing)),
		httpx.Post("/boards/:id/submissions", httpx.Writer, httpx.Limited(httpx.Uploads, httpx.With(h.readWork, h.submitDrawing))),
		httpx.Post("/boards/:id/games", httpx.Writer, httpx.Limited(httpx.Uploads, httpx.With(h.readWork, h.saveGame))),
		httpx.Post("/boards/:id/games/:game/erase", httpx.Admin, httpx.With(h.board, h.eraseGame)),
		httpx.Get("/api/v1/submissions/:id/cases/:n", httpx.Reader, httpx.With(h.judgedCase, h.apiCase)),
	}
	for _, page := range []string{"/submissions/:id/cases/:n", "/boards/:id"} {
		routes = append(routes,
			httpx.Get(page, httpx.Reader, httpx.With(h.caseView, h.casePage)),
			httpx.Get(page+"/replay.gif", httpx.Reader, httpx.With(h.caseView, h.replayGIF)),
			httpx.Get(page+"/board.svg", httpx.Reader, httpx.With(h.caseView, h.boardSVG)),
			httpx.Get(page+"/thumbnail.svg", httpx.Reader, httpx.With(h.subject, h.thumbnail)),
			httpx.Get(page+"/search", httpx.Reader, httpx.With(h.caseView, h.searchParts)),
			httpx.Post(page+"/search", httpx.Writer, httpx.Limited(httpx.Searches, httpx.With(h.subject, h.startSearch))),
			httpx.Post(page+"/search/cancel", httpx.Writer, httpx.With(h.subject, h.cancelSearch)),
		)
	}
	return routes
}

// board returns the board that the path names.
func (h *handler) board(c echo.Context) (board.Board, error) {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return board.Board{}, err
	}
	return h.boards.Board(c.Request().Context(), id)
}

// A subject is the submission's case or the board that a path names.
type subject struct {
	address    boardview.Address
	board      board.Board
	judgement  puzzle.Judgement
	submission *submissiondb.Submission // nil on a board's own page
	number     int
}

func (h *handler) subject(c echo.Context) (subject, error) {
	if c.Param("n") == "" {
		b, err := h.board(c)
		if err != nil {
			return subject{}, err
		}
		return subject{address: boardview.BoardAddress(b.ID), board: b, judgement: b.Case.Judge()}, nil
	}
	judged, err := h.judgedCase(c)
	address := boardview.CaseAddress(judged.Submission, judged.Number)
	if judgement := c.QueryParam("judgement"); judgement != "" && judgement != "0" {
		address = address.With("judgement", judgement)
	}
	return subject{address, judged.Board, judged.Judgement, &judged.Submission, judged.Number}, err
}
