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
func (h *handler) searchParts(c echo.Context, view boardview.Case) error {
	if view.Search == nil {
		return errs.Errorf(errs.NotFound, "this page has no search")
	}
	return httpx.Render(c, http.StatusOK, boardview.SearchParts(view))
}

func (h *handler) startSearch(c echo.Context, s subject) error {
	return changeSearch(c, s, searches.Starter(c, h.searches))
}

func (h *handler) cancelSearch(c echo.Context, s subject) error {
	return changeSearch(c, s, func(ctx context.Context, b board.Board, game int64) error {
		return h.searches.Cancel(ctx, b.ID, game)
	})
}

// changeSearch starts or cancels the search for the game that the query names.
func changeSearch(c echo.Context, s subject, change func(context.Context, board.Board, int64) error) error {
	game, err := httpx.QueryNumber(c, "game", 0)
	if err != nil {
		return err
	}
	if game != 0 {
		s.address = s.address.With("game", c.QueryParam("game"))
	}
	return searches.Back(c, change(c.Request().Context(), s.board, int64(game)), s.address.String())
}
