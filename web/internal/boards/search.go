package boards

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/templates/boardview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/searches"
)

// A page starts its search by itself if the board is at most this large, which
// covers every board that the contests allow.
const (
	quickDrawing = 20 * 20     // cells
	quickGame    = 20 * 20 * 6 // cells × colours
)

// searchParts answers a script that follows a search.
func (h *handler) searchParts(c echo.Context) error {
	view, err := h.caseView(c, false)
	if err != nil {
		return err
	}
	if view.Search == nil {
		return errs.Errorf(errs.NotFound, "this page has no search")
	}
	return httpx.Render(c, http.StatusOK, boardview.SearchParts(view))
}

func (h *handler) startSearch(c echo.Context) error {
	return h.changeSearch(c, searches.Starter(c, h.searches))
}

func (h *handler) cancelSearch(c echo.Context) error {
	return h.changeSearch(c, func(ctx context.Context, b board.Board, game int64) error {
		return h.searches.Cancel(ctx, b.ID, game)
	})
}

// changeSearch starts or cancels a board's search, and sends a browser without
// scripts back to the page.
func (h *handler) changeSearch(c echo.Context, change func(context.Context, board.Board, int64) error) error {
	s, err := h.subject(c)
	if err != nil {
		return err
	}
	game, err := httpx.QueryNumber(c, "game", 0)
	if err != nil {
		return err
	}
	if err := change(c.Request().Context(), s.board, int64(game)); err != nil {
		return err
	}
	if httpx.WantsJSON(c.Request()) {
		return c.NoContent(http.StatusNoContent)
	}
	if game != 0 {
		s.address = s.address.With("game", c.QueryParam("game"))
	}
	return c.Redirect(http.StatusSeeOther, s.address.String())
}
