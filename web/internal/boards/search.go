package boards

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/searches"
)

// An open page asks for the search of a board that is at most this large, as any
// that the contests allow is.
const (
	quickDrawing = 20 * 20     // cells
	quickGame    = 20 * 20 * 6 // cells × colours
)

// searchParts answers a script that follows a search.
func (h *handler) searchParts(c echo.Context) error {
	view, err := h.caseView(c)
	if err != nil {
		return err
	}
	if view.Search == nil {
		return errs.Errorf(errs.NotFound, "this page has no search")
	}
	return httpx.Render(c, http.StatusOK, templates.SearchParts(view))
}

func (h *handler) startSearch(c echo.Context) error {
	return h.changeSearch(c, searches.Starter(c, h.searches))
}

func (h *handler) cancelSearch(c echo.Context) error {
	return h.changeSearch(c, func(ctx context.Context, b board.Board, game int64) error {
		return h.searches.CancelAnalysis(ctx, b.ID, game)
	})
}

// changeSearch sends a browser without scripts back to the page.
func (h *handler) changeSearch(c echo.Context, change func(context.Context, board.Board, int64) error) error {
	view, err := h.subject(c)
	if err != nil {
		return err
	}
	game, err := httpx.QueryNumber(c, "game", 0)
	if err != nil {
		return err
	}
	if err := change(c.Request().Context(), view.Board, int64(game)); err != nil {
		return err
	}
	if httpx.WantsJSON(c.Request()) {
		return c.NoContent(http.StatusNoContent)
	}
	if game != 0 {
		view.Address = view.Address.With("game", c.QueryParam("game"))
	}
	return c.Redirect(http.StatusSeeOther, view.Address.String())
}

// bestGame returns what a board's own search found, or nil until it is done.
func (h *handler) bestGame(ctx context.Context, b board.Board) (*puzzle.BestGame, error) {
	analysis, err := h.searches.Analysis(ctx, b.ID, 0)
	if err != nil || analysis.State != search.Done {
		return nil, err
	}
	return analysis.Finding.BestGame, nil
}

// showReview sets the best game beside the page's own: a saved game, or the
// contest's for 0.
func (h *handler) showReview(ctx context.Context, view *templates.Case, game int64) error {
	if _, ok := view.Board.Case.(puzzle.Searcher); !ok {
		return nil
	}
	analysis, err := h.searches.Analysis(ctx, view.Board.ID, game)
	if err != nil {
		return err
	}
	g := view.Game
	view.Search = &templates.Search{Analysis: analysis, Quick: len(g.Joined)*g.Colours <= quickGame}
	if analysis.State != search.Done {
		return nil
	}
	if review := analysis.Finding.Review; review != nil {
		g.Slips = review.Slips
	}
	g.Beside, err = lineOf(view.Board, templates.BestTitle(analysis.Finding.BestGame), analysis.Finding.Trace())
	return err
}

// showSolutions sets what is known of the clues' solutions beside a drawing.
func (h *handler) showSolutions(ctx context.Context, view *templates.Case) error {
	redrawer, ok := view.Board.Case.(puzzle.Redrawer)
	if !ok {
		return nil
	}
	analysis, err := h.searches.Analysis(ctx, view.Board.ID, 0)
	if err != nil {
		return err
	}
	view.Search = &templates.Search{Analysis: analysis, Quick: view.Picture.Width*view.Picture.Height <= quickDrawing}
	if analysis.State != search.Done {
		return nil
	}
	for _, rows := range analysis.Finding.Boards {
		solution, err := redrawer.Redraw(rows)
		if err != nil {
			return err
		}
		if drawer, ok := solution.(puzzle.Drawer); ok && solution.String() != view.Board.Case.String() {
			view.Search.Solution = new(drawer.Draw())
			break
		}
	}
	return nil
}
