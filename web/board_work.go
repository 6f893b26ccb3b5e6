package web

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/picture"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// work is what a person has played or drawn on a board, as a page's script posts it.
type work struct {
	puzzle.Attempt
	board  archive.Board
	fields url.Values
}

func (s *server) readWork(c echo.Context) (w work, err error) {
	if w.board, err = s.board(c); err != nil {
		return w, err
	}
	var errs [4]error
	errs[0] = c.Request().ParseForm()
	w.fields = c.Request().PostForm
	w.Moves, errs[1] = puzzle.ParseMoves(w.fields.Get("moves"))
	w.Lines, errs[2] = picture.ParsePlaces(w.fields.Get("lines"))
	w.Crosses, errs[3] = picture.ParsePlaces(w.fields.Get("crosses"))
	if err := errors.Join(errs[:]...); err != nil {
		return w, archive.Errorf(archive.Invalid, "%w", err)
	}
	return w, nil
}

// readSketch also returns the board with the posted lines drawn on it.
func (s *server) readSketch(c echo.Context) (w work, sketch puzzle.Case, err error) {
	if w, err = s.readWork(c); err == nil {
		sketch, err = w.board.Sketch(w.Lines)
	}
	return w, sketch, err
}

func (s *server) hint(c echo.Context) error {
	work, err := s.readWork(c)
	if err != nil {
		return err
	}
	hint, err := s.archive.Hint(c.Request().Context(), work.board, work.Attempt)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, hint)
}

// checkSketch judges a drawing, and stores nothing.
func (s *server) checkSketch(c echo.Context) error {
	_, sketch, err := s.readSketch(c)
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

func (s *server) submitSketch(c echo.Context) error {
	work, sketch, err := s.readSketch(c)
	if err != nil {
		return err
	}
	submission, err := s.archive.Submit(c.Request().Context(), s.actor(c), archive.Upload{
		Problem: work.board.Problem.Describe().Slug, Input: puzzle.Input(sketch),
		Name: work.fields.Get("name"), Submitter: work.fields.Get("submitter"),
	})
	if err != nil {
		return err
	}
	s.rememberSubmitter(c, work.fields)
	return c.JSON(http.StatusCreated, madeJSON{submission.ID})
}
