package boards

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) casePage(c echo.Context) error {
	view, err := h.caseView(c)
	if err != nil {
		return err
	}
	view.Spellings = intake.Spellings(view.Board.Problem, view.Board.Case)
	if view.Submission != nil && view.Submission.Answer == submission.WrongAnswer {
		if view.Report, err = h.submissions.ExplainAnswer(c.Request().Context(), *view.Submission); err != nil {
			return err
		}
	}
	status := http.StatusOK
	if view.Game != nil && view.Game.Check.Error != "" {
		status = http.StatusBadRequest
	}
	return httpx.Render(c, status, templates.CasePage(view))
}

// caseView gathers what the path and the query ask to see. What the case can do
// decides how it is shown.
func (h *handler) caseView(c echo.Context) (templates.Case, error) {
	view, err := h.subject(c)
	if err != nil {
		return view, err
	}
	drawer, drawn := view.Board.Case.(puzzle.Drawer)
	if !drawn {
		return view, nil
	}
	view.Picture = drawer.Draw()
	step, err := httpx.QueryNumber(c, "step", 0)
	if err != nil {
		return view, err
	}
	switch _, player := view.Board.Case.(puzzle.Player); {
	case player && view.Picture.Colours != nil:
		err = h.showGame(c, &view, max(0, step))
	case c.QueryParam("show") == "reasoning":
		err = h.showReasoning(c, &view, max(0, step))
	default:
		err = h.showDrawing(c, &view)
	}
	return view, err
}

// subject returns the submission's case or the board that the path names.
func (h *handler) subject(c echo.Context) (templates.Case, error) {
	view := templates.Case{Submitter: httpx.Submitter(c)}
	if c.Param("n") == "" {
		b, err := h.board(c)
		if err == nil {
			view.Address, view.Board, view.Judgement = templates.BoardAddress(b), b, b.Case.Judge()
		}
		return view, err
	}
	judged, err := h.judgedCase(c)
	if err != nil {
		return view, err
	}
	view.Board, view.Judgement = judged.Board, judged.Judgement
	view.Submission, view.Number = &judged.Submission, judged.Number
	view.Address = templates.CaseAddress(judged.Submission, judged.Number)
	if judgement := c.QueryParam("judgement"); judgement != "" && judgement != "0" {
		view.Address.Query = url.Values{"judgement": {judgement}}
	}
	return view, nil
}

// board returns the board that the path names.
func (h *handler) board(c echo.Context) (board.Board, error) {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return board.Board{}, err
	}
	return h.boards.Board(c.Request().Context(), id)
}

func (h *handler) showDrawing(c echo.Context, view *templates.Case) error {
	view.Drawing = &templates.Drawing{Blank: puzzle.IsBlank(view.Board.Case)}
	if explainer, ok := view.Board.Case.(puzzle.Explainer); ok && !view.Drawing.Blank {
		view.Drawing.Faults = explainer.Faults()
	}
	return h.showSolutions(c.Request().Context(), view)
}

func (h *handler) showReasoning(c echo.Context, view *templates.Case, step int) error {
	var steps []puzzle.Deduction
	err := httpx.Limited(httpx.Searches, func(c echo.Context) (err error) {
		steps, err = h.hints.Deduce(c.Request().Context(), view.Board)
		return err
	})(c)
	if err != nil {
		return err
	}
	var lines []puzzle.Place
	for _, deduction := range steps {
		lines = append(lines, deduction.Lines...)
	}
	reached, err := view.Board.Sketch(lines)
	if err != nil {
		return err
	}
	view.Address = view.Address.With("show", "reasoning")
	view.Reasoning = &templates.Reasoning{Steps: steps, Step: min(step, len(steps)), Solved: reached.Judge().Verdict == puzzle.Valid}
	return nil
}
