package web

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates"
)

func (s *server) casePage(c echo.Context) error {
	view, err := s.caseView(c)
	if err != nil {
		return err
	}
	view.Spellings = intake.Spellings(view.Board.Problem, view.Board.Case)
	if view.Submission != nil && view.Submission.Answer == archive.WrongAnswer {
		if view.Report, err = s.archive.ExplainAnswer(c.Request().Context(), *view.Submission); err != nil {
			return err
		}
	}
	status := http.StatusOK
	if view.Game != nil && view.Game.Check.Error != "" {
		status = http.StatusBadRequest
	}
	return s.render(c, status, templates.CasePage(view))
}

// caseView gathers what the path and the query ask to see. What the case can do
// decides how it is shown.
func (s *server) caseView(c echo.Context) (templates.Case, error) {
	view, err := s.subject(c)
	if err != nil {
		return view, err
	}
	drawer, drawn := view.Board.Case.(puzzle.Drawer)
	if !drawn {
		return view, nil
	}
	view.Picture = drawer.Draw()
	step, err := queryNumber(c, "step", 0)
	if err != nil {
		return view, err
	}
	switch _, player := view.Board.Case.(puzzle.Player); {
	case player && view.Picture.Colours != nil:
		err = s.showGame(c, &view, max(0, step))
	case c.QueryParam("show") == "reasoning":
		err = s.showReasoning(c, &view, max(0, step))
	default:
		err = s.showDrawing(c, &view)
	}
	return view, err
}

// subject returns the submission's case or the board that the path names.
func (s *server) subject(c echo.Context) (templates.Case, error) {
	view := templates.Case{Submitter: cookie(c, "submitter")}
	if c.Param("n") == "" {
		board, err := s.board(c)
		if err == nil {
			view.Address, view.Board, view.Judgement = templates.BoardAddress(board), board, board.Case.Judge()
		}
		return view, err
	}
	judged, err := s.judgedCase(c)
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
func (s *server) board(c echo.Context) (archive.Board, error) {
	id, err := pathNumber(c, "id")
	if err != nil {
		return archive.Board{}, err
	}
	return s.archive.Board(c.Request().Context(), id)
}

func (s *server) showDrawing(c echo.Context, view *templates.Case) error {
	view.Drawing = &templates.Drawing{Blank: puzzle.IsBlank(view.Board.Case)}
	if explainer, ok := view.Board.Case.(puzzle.Explainer); ok && !view.Drawing.Blank {
		view.Drawing.Faults = explainer.Faults()
	}
	return s.showSolutions(c.Request().Context(), view)
}

func (s *server) showReasoning(c echo.Context, view *templates.Case, step int) error {
	var steps []puzzle.Deduction
	err := s.limited(searches, func(c echo.Context) (err error) {
		steps, err = s.archive.Deduce(c.Request().Context(), view.Board)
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
