package web

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates"
)

// An open page asks for the search of a board that is at most this large, as any
// that the contests allow is.
const (
	quickDrawing = 20 * 20     // cells
	quickGame    = 20 * 20 * 6 // cells × colours
)

// searchParts answers a script that follows a search.
func (s *server) searchParts(c echo.Context) error {
	view, err := s.caseView(c)
	if err != nil {
		return err
	}
	if view.Search == nil {
		return archive.Errorf(archive.NotFound, "this page has no search")
	}
	return s.render(c, http.StatusOK, templates.SearchParts(view))
}

func (s *server) startSearch(c echo.Context) error { return s.changeSearch(c, s.analyser(c)) }

// analyser returns the way to ask for a board's search that the query chooses.
func (s *server) analyser(c echo.Context) func(context.Context, archive.Board, int64) error {
	if c.QueryParam("again") == "true" {
		return s.archive.AnalyseAgain
	}
	return s.archive.Analyse
}

func (s *server) cancelSearch(c echo.Context) error {
	return s.changeSearch(c, func(ctx context.Context, board archive.Board, game int64) error {
		return s.archive.CancelAnalysis(ctx, board.ID, game)
	})
}

// changeSearch sends a browser without scripts back to the page.
func (s *server) changeSearch(c echo.Context, change func(context.Context, archive.Board, int64) error) error {
	view, err := s.subject(c)
	if err != nil {
		return err
	}
	game, err := queryNumber(c, "game", 0)
	if err != nil {
		return err
	}
	if err := change(c.Request().Context(), view.Board, int64(game)); err != nil {
		return err
	}
	if wantsJSON(c.Request()) {
		return c.NoContent(http.StatusNoContent)
	}
	if game != 0 {
		view.Address = view.Address.With("game", c.QueryParam("game"))
	}
	return c.Redirect(http.StatusSeeOther, view.Address.String())
}

// bestGame returns what a board's own search found, or nil until it is done.
func (s *server) bestGame(ctx context.Context, board archive.Board) (*puzzle.BestGame, error) {
	analysis, err := s.archive.Analysis(ctx, board.ID, 0)
	if err != nil || analysis.State != archive.Done {
		return nil, err
	}
	return analysis.Finding.BestGame, nil
}

// showReview sets the best game beside the page's own: a saved game, or the
// contest's for 0.
func (s *server) showReview(ctx context.Context, view *templates.Case, game int64) error {
	if _, ok := view.Board.Case.(puzzle.Searcher); !ok {
		return nil
	}
	analysis, err := s.archive.Analysis(ctx, view.Board.ID, game)
	if err != nil {
		return err
	}
	g := view.Game
	view.Search = &templates.Search{Analysis: analysis, Quick: len(g.Joined)*g.Colours <= quickGame}
	if analysis.State != archive.Done {
		return nil
	}
	if review := analysis.Finding.Review; review != nil {
		g.Slips = review.Slips
	}
	g.Beside, err = lineOf(view.Board, templates.BestTitle(analysis.Finding.BestGame), analysis.Finding.Trace())
	return err
}

// showSolutions sets what is known of the clues' solutions beside a drawing.
func (s *server) showSolutions(ctx context.Context, view *templates.Case) error {
	redrawer, ok := view.Board.Case.(puzzle.Redrawer)
	if !ok {
		return nil
	}
	analysis, err := s.archive.Analysis(ctx, view.Board.ID, 0)
	if err != nil {
		return err
	}
	view.Search = &templates.Search{Analysis: analysis, Quick: view.Picture.Width*view.Picture.Height <= quickDrawing}
	if analysis.State != archive.Done {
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
