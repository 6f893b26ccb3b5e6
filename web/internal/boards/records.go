package boards

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/templates/boardview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) recordsPage(c echo.Context) error {
	const pageSize = 25
	p, err := board.FindProblem(h.problems, c.Param("slug"))
	request, pageErr := httpx.Paging(c, pageSize, pageSize)
	if err := cmp.Or(err, pageErr); err != nil {
		return err
	}
	records, err := h.boards.Records(c.Request().Context(), p, request)
	if err != nil {
		return err
	}
	view := boardview.Records{Problem: p.Describe(), Playable: h.samples[c.Param("slug")].IsGame, Next: records.Next}
	for _, game := range records.Rows {
		b, err := h.boards.Board(c.Request().Context(), game.BoardID)
		found, searchErr := h.searches.Search(c.Request().Context(), game.BoardID, 0)
		if err := cmp.Or(err, searchErr); err != nil {
			return err
		}
		view.Rows = append(view.Rows, boardview.Record{Game: game, Greedy: b.Case.Judge(), Best: bestGame(found)})
	}
	return httpx.Render(c, http.StatusOK, boardview.RecordsPage(view))
}
