package runs

import (
	"cmp"
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates/boardview"
	"github.com/contestarchive/contest-archive/templates/runview"
	"github.com/contestarchive/contest-archive/web/internal/boards"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) replayPage(c echo.Context, id int64) error {
	r, s, err := h.find(c, id)
	n, numberErr := httpx.PathNumber(c, "n")
	step, stepErr := httpx.QueryNumber(c, "step", 0)
	if err := cmp.Or(err, numberErr, stepErr); err != nil {
		return err
	}
	game, err := h.runs.Game(c.Request().Context(), r, int(n))
	if err != nil {
		return err
	}
	b := game.Started
	drawer, ok := b.Case.(puzzle.Drawer)
	if !ok {
		return errs.Errorf(errs.NotFound, "%s has no pictures", b.Problem.Describe().Title)
	}
	judgement := b.Case.Judge()
	if err := boards.ReserveView(c, judgement, game.Moves+len(game.BestGame)); err != nil {
		return err
	}
	own, ownErr := lineOf(b, r.Name, game.Game)
	best, bestErr := lineOf(b, boardview.BestTitle(&puzzle.BestGame{Optimal: game.Proved()}), game.BestGame)
	if err := cmp.Or(ownErr, bestErr); err != nil {
		return err
	}

	g := &boardview.Game{Line: own, Beside: &best}
	g.Step = min(max(0, step), g.Last())
	v := runview.Replay{Run: r, Submission: s, Game: game.Board, Previous: game.Previous, Next: game.Next, View: boardview.Case{
		Address: boardview.Address{Path: runview.ReplayURL(r, game.Number)}, Problem: b.Problem, Board: b.Case, Judgement: judgement, Picture: drawer.Draw(), Game: g,
	}}
	switch {
	case !own.Finished:
		g.LastGains = b.NextGains(own.Moves)
	case len(own.Moves) == game.LowerBound:
		v.Reviewed = true // a shortest game has no slips
	default:
		g.Slips, v.Reviewed = h.review(c.Request().Context(), b, own.Moves)
	}
	return httpx.Render(c, http.StatusOK, runview.ReplayPage(v))
}

// review returns the slips that a short search proves. When the server is too
// busy for one, the replay is still worth showing.
func (h *handler) review(ctx context.Context, b board.Board, moves []byte) (slips []int, complete bool) {
	found, err := h.hints.Review(ctx, b, moves)
	if err != nil || found.BestGame == nil || found.Review == nil {
		return nil, false
	}
	return found.Review.Slips, found.Review.Complete
}

// lineOf replays as much of a stored game as can be played.
func lineOf(b board.Board, title, game string) (boardview.Line, error) {
	moves, err := puzzle.ParseMoves(game)
	played := answer.ReplayPlayable(b.Case.(puzzle.Player), moves)
	return boardview.Line{Title: title, Moves: moves[:len(played.Steps)], Replay: played}, err
}
