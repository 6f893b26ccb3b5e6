package boards

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/searchdb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/boardview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) casePage(c echo.Context, view boardview.Case) (err error) {
	view.Spellings = intake.Spellings(view.Problem, view.Board)
	if view.Submission != nil && view.Submission.Answer == submissiondb.WrongAnswer {
		if view.Report, err = h.submissions.ExplainAnswer(c.Request().Context(), *view.Submission); err != nil {
			return err
		}
	}
	status := http.StatusOK
	if view.Game != nil && view.Game.Check.Error != "" {
		status = http.StatusBadRequest
	}
	return httpx.Render(c, status, boardview.CasePage(view))
}

// caseView builds the view that the path and the query ask for. What the case can
// do decides how it is shown. It leaves out the texts that only the whole page
// needs, which are slow to make.
func (h *handler) caseView(c echo.Context) (boardview.Case, error) {
	s, err := h.subject(c)
	if err == nil {
		err = ReserveView(c, s.judgement, len(c.QueryParam("moves")))
	}
	if err != nil {
		return boardview.Case{}, err
	}
	view := boardview.Case{
		Address: s.address, Problem: s.board.Problem, BoardID: s.board.ID, Board: s.board.Case, Judgement: s.judgement,
		Submission: s.submission, Number: s.number, Submitter: httpx.Submitter(c),
	}
	if drawer, ok := s.board.Case.(puzzle.Drawer); ok {
		view.Picture = drawer.Draw()
		step, err := httpx.QueryNumber(c, "step", 0)
		switch _, player := s.board.Case.(puzzle.Player); {
		case err != nil:
		case player && view.Picture.Colours != nil:
			view.Game, view.Search, view.Address, err = h.game(c, s, max(0, step))
		case c.QueryParam("show") == "reasoning":
			view.Address = s.address.With("show", "reasoning")
			view.Reasoning, err = h.reasoning(c, s.board, max(0, step))
		default:
			view.Drawing = drawing(s.board)
			view.Search, err = h.solutions(c.Request().Context(), s.board, view.Picture)
		}
		if err != nil {
			return view, err
		}
	}
	return view, nil
}

func drawing(b board.Board) *boardview.Drawing {
	if puzzle.IsBlank(b.Case) {
		return &boardview.Drawing{Blank: true}
	}
	return &boardview.Drawing{Faults: board.Faults(b.Case)}
}

// solutions returns the search for the solutions of a drawing's clues, or nil if
// the case has no such search.
func (h *handler) solutions(ctx context.Context, b board.Board, p puzzle.Picture) (*boardview.Search, error) {
	redrawer, ok := b.Case.(puzzle.Redrawer)
	if !ok {
		return nil, nil
	}
	found, err := h.searches.Search(ctx, b.ID, 0)
	var other *puzzle.Picture
	if err == nil && found.State == searchdb.Done {
		other, err = b.OtherSolution(redrawer, found.Finding.Boards)
	}
	return &boardview.Search{Search: found, Quick: p.Width*p.Height <= quickDrawing, Solution: other}, err
}

// reasoning counts as a search against the visitor's rate limit.
func (h *handler) reasoning(c echo.Context, b board.Board, step int) (*boardview.Reasoning, error) {
	var steps []puzzle.Deduction
	err := httpx.Limited(httpx.Searches, func(c echo.Context) (err error) {
		steps, err = h.hints.Deduce(c.Request().Context(), b)
		return err
	})(c)
	if err != nil {
		return nil, err
	}
	var lines []puzzle.Place
	for _, deduction := range steps {
		lines = append(lines, deduction.Lines...)
	}
	reached, err := b.CheckDrawing(lines)
	return &boardview.Reasoning{Steps: steps, Step: min(step, len(steps)), Solved: reached.Valid}, err
}
