package boards

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/templates/boardview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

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
	view := boardview.Records{Problem: p.Describe(), Playable: h.samples[c.Param("slug")].IsGame}
	if len(records) > pageSize {
		records = records[:pageSize]
		view.Older = records[pageSize-1].Game.ID
	}
	for _, record := range records {
		found, err := h.searches.Search(c.Request().Context(), record.Board.ID, 0)
		if err != nil {
			return err
		}
		view.Rows = append(view.Rows, boardview.Record{Game: record.Game, Greedy: board.Judge(record.Board), Best: bestGame(found)})
	}
	return httpx.Render(c, http.StatusOK, boardview.RecordsPage(view))
}
