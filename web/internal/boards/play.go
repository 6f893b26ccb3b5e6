package boards

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/picture"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// work is what a person has played or drawn on a board, as a page's script posts it.
type work struct {
	puzzle.Attempt
	board  board.Board
	fields url.Values
}

func (h *handler) readWork(c echo.Context) (w work, err error) {
	if w.board, err = h.board(c); err != nil {
		return w, err
	}
	var failed [4]error
	failed[0] = c.Request().ParseForm()
	w.fields = c.Request().PostForm
	w.Moves, failed[1] = puzzle.ParseMoves(w.fields.Get("moves"))
	w.Lines, failed[2] = picture.ParsePlaces(w.fields.Get("lines"))
	w.Crosses, failed[3] = picture.ParsePlaces(w.fields.Get("crosses"))
	if err := errors.Join(failed[:]...); err != nil {
		return w, errs.Errorf(errs.Invalid, "%w", err)
	}
	return w, nil
}

// readSketch also returns the board with the posted lines drawn on it.
func (h *handler) readSketch(c echo.Context) (w work, sketch puzzle.Case, err error) {
	if w, err = h.readWork(c); err == nil {
		sketch, err = w.board.Sketch(w.Lines)
	}
	return w, sketch, err
}

func (h *handler) hint(c echo.Context) error {
	work, err := h.readWork(c)
	if err != nil {
		return err
	}
	hint, err := h.hints.Hint(c.Request().Context(), work.board, work.Attempt)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, hint)
}

// checkDrawing judges a drawing, and stores nothing.
func (h *handler) checkDrawing(c echo.Context) error {
	_, sketch, err := h.readSketch(c)
	if err != nil {
		return err
	}
	judgement, faults := sketch.Judge(), []puzzle.Fault{}
	if explainer, ok := sketch.(puzzle.Explainer); ok {
		faults = append(faults, explainer.Faults()...)
	}
	return c.JSON(http.StatusOK, struct {
		Valid   bool           `json:"valid"`
		Summary string         `json:"summary"`
		Faults  []puzzle.Fault `json:"faults"`
	}{judgement.Verdict == puzzle.Valid, judgement.Summary, faults})
}

func (h *handler) submitDrawing(c echo.Context) error {
	work, sketch, err := h.readSketch(c)
	if err != nil {
		return err
	}
	sub, err := h.judge.Submit(c.Request().Context(), httpx.Actor(c), submission.Upload{
		Problem: work.board.Problem.Describe().Slug, Input: puzzle.Input(sketch),
		Name: work.fields.Get("name"), Submitter: work.fields.Get("submitter"),
	})
	if err != nil {
		return err
	}
	httpx.RememberSubmitter(c, work.fields)
	return c.JSON(http.StatusCreated, madeJSON{sub.ID})
}
