package boards

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/templates"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// madeJSON tells a page's script what its form made.
type madeJSON struct {
	ID int64 `json:"id"`
}

func (h *handler) saveGame(c echo.Context) error {
	work, err := h.readWork(c)
	if err != nil {
		return err
	}
	g, err := h.boards.SaveGame(c.Request().Context(), httpx.Actor(c), work.board, work.fields.Get("submitter"), work.Moves)
	if err != nil {
		return err
	}
	httpx.RememberSubmitter(c, work.fields)
	return c.JSON(http.StatusCreated, madeJSON{g.ID})
}

func (h *handler) eraseGame(c echo.Context) error {
	gameID, err := httpx.PathNumber(c, "game")
	if err != nil {
		return err
	}
	b, err := h.board(c)
	if err != nil {
		return err
	}
	if err := h.boards.EraseGame(c.Request().Context(), httpx.Actor(c), b, gameID); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, templates.BoardAddress(b).String()+"#solutions")
}

func (h *handler) recordsPage(c echo.Context) error {
	const pageSize = 25
	p, err := board.FindProblem(h.problems, c.Param("slug"))
	if err != nil {
		return err
	}
	before, err := httpx.QueryNumber(c, "before", 0)
	if err != nil {
		return err
	}
	records, err := h.boards.Records(c.Request().Context(), p, int64(before), pageSize+1)
	if err != nil {
		return err
	}
	view := templates.Records{Problem: p.Describe(), Playable: h.samples[c.Param("slug")].IsGame}
	if len(records) > pageSize {
		records = records[:pageSize]
		view.Older = records[pageSize-1].Game.ID
	}
	for _, record := range records {
		best, err := h.bestGame(c.Request().Context(), record.Board)
		if err != nil {
			return err
		}
		view.Rows = append(view.Rows, templates.Record{Record: record, Greedy: record.Board.Case.Judge(), Best: best})
	}
	return httpx.Render(c, http.StatusOK, templates.RecordsPage(view))
}
