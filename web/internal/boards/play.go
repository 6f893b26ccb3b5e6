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
	"github.com/contestarchive/contest-archive/templates/boardview"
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
		return w, errs.Wrap(errs.Invalid, err)
	}
	return w, ReserveView(c, w.board.Case.Judge(), len(w.Moves))
}

func (h *handler) hint(c echo.Context, work work) error {
	hint, err := h.hints.Hint(c.Request().Context(), work.board, work.Attempt)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, hint)
}

// checkDrawing judges a drawing, and stores nothing.
func (h *handler) checkDrawing(c echo.Context, work work) error {
	check, err := work.board.CheckDrawing(work.Lines)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, check)
}

func (h *handler) submitDrawing(c echo.Context, work work) error {
	drawn, err := work.board.Sketch(work.Lines)
	if err != nil {
		return err
	}
	sub, err := h.submissions.Submit(c.Request().Context(), httpx.Actor(c), submission.Upload{
		Problem: work.board.Problem.Describe().Slug, Input: puzzle.Input(drawn),
		Name: work.fields.Get("name"), Submitter: work.fields.Get("submitter"),
	})
	if err != nil {
		return err
	}
	httpx.RememberSubmitter(c, work.fields)
	return c.JSON(http.StatusCreated, createdJSON{sub.ID})
}

// createdJSON tells a page's script the id of what its form stored.
type createdJSON struct {
	ID int64 `json:"id"`
}

func (h *handler) saveGame(c echo.Context, work work) error {
	g, err := h.boards.SaveGame(c.Request().Context(), httpx.Actor(c), work.board, work.fields.Get("submitter"), work.Moves)
	if err != nil {
		return err
	}
	httpx.RememberSubmitter(c, work.fields)
	return c.JSON(http.StatusCreated, createdJSON{g.ID})
}

func (h *handler) eraseGame(c echo.Context, b board.Board) error {
	gameID, err := httpx.PathNumber(c, "game")
	if err != nil {
		return err
	}
	err = h.boards.EraseGame(c.Request().Context(), httpx.Actor(c), b, gameID)
	return httpx.RedirectAfterErase(c, err, boardview.BoardAddress(b.ID).String()+"#solutions")
}
