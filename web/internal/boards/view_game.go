package boards

import (
	"context"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates"
)

// tableLength is how many saved games a board's table of best solutions holds.
const tableLength = 10

// showGame shows the game that the query chooses: a typed list of moves, the
// search's best, a saved game, or else the contest's.
func (h *handler) showGame(c echo.Context, view *templates.Case, step int) error {
	ctx := c.Request().Context()
	greedy, err := lineOf(view.Board, "Greedy", view.Judgement.Trace)
	if err != nil {
		return err
	}
	g := &templates.Game{Line: *greedy}
	view.Game = g
	if g.Saved, err = h.boards.BestGames(ctx, view.Board, tableLength); err != nil {
		return err
	}
	if g.Best, err = h.bestGame(ctx, view.Board); err != nil {
		return err
	}

	switch typed, chosen := c.QueryParam("moves"), c.QueryParam("game"); {
	case typed != "":
		err = showTypedMoves(view, typed, greedy)
		if g.Check.Error != "" {
			err = h.showReview(ctx, view, 0)
		} else if err == nil && c.QueryParam("step") == "" {
			step = g.Check.Report.Move
		}
	case chosen == "best":
		err = showBestGame(view, greedy)
	case chosen != "":
		err = h.showSavedGame(ctx, view, chosen)
	default:
		err = h.showReview(ctx, view, 0)
	}
	g.Step = min(step, g.Last())
	return err
}

// showTypedMoves keeps a list that cannot be read in its form, over greedy's game.
func showTypedMoves(view *templates.Case, typed string, greedy *templates.Line) error {
	g := view.Game
	g.Check.Typed = typed
	moves, report, err := checkMoves(view.Board.Case, typed)
	if err != nil {
		g.Check.Error = err.Error()
		return nil //nolint:nilerr // the page shows it
	}
	line, err := lineOf(view.Board, "Your list", moves[:report.Playable])
	if err != nil {
		return err
	}
	g.Line, g.Beside, g.Check.Report = *line, greedy, &report
	view.Address = view.Address.With("moves", puzzle.FormatMoves(moves))
	return nil
}

// checkMoves also takes a list as programs print it, in brackets, and as input
// methods type it, in full-width characters.
func checkMoves(c puzzle.Case, typed string) ([]byte, answer.MoveReport, error) {
	moves, err := puzzle.ParseMoves(strings.Trim(norm.NFKC.String(typed), " \t\r\n[](){}\"'"))
	if err != nil {
		return nil, answer.MoveReport{}, err
	}
	report, err := answer.CheckMoves(c, moves)
	return moves, report, err
}

func showBestGame(view *templates.Case, greedy *templates.Line) error {
	g := view.Game
	if g.Best == nil {
		return errs.Errorf(errs.NotFound, "the best game of this board has not been found yet")
	}
	line, err := lineOf(view.Board, templates.BestTitle(g.Best), g.Best.Trace())
	g.Line, g.Beside, view.Address = *line, greedy, view.Address.With("game", "best")
	return err
}

func (h *handler) showSavedGame(ctx context.Context, view *templates.Case, chosen string) error {
	id, err := strconv.ParseInt(chosen, 10, 64)
	if err != nil {
		return errs.Errorf(errs.NotFound, "this board has no saved game %q", chosen)
	}
	saved, err := h.boards.Game(ctx, view.Board, id)
	if err != nil {
		return err
	}
	line, err := lineOf(view.Board, saved.Name+"’s game", saved.Moves)
	if err != nil {
		return err
	}
	view.Game.Line = *line
	view.Address = view.Address.With("game", strconv.FormatInt(id, 10))
	return h.showReview(ctx, view, id)
}

func lineOf(b board.Board, title string, moves []byte) (*templates.Line, error) {
	replay, err := b.Replay(moves)
	return &templates.Line{Title: title, Moves: moves, Replay: replay}, err
}
