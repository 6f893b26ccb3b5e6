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
	"github.com/contestarchive/contest-archive/store/rundb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates"
	"github.com/contestarchive/contest-archive/web/internal/boards"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// A replay is the page of one game of a run, beside the best game.
type replay struct {
	run        rundb.Run
	submission submissiondb.Submission
	game       rundb.Board
	view       templates.Case
	reviewed   bool // every slip is marked
}

func (h *handler) replayPage(c echo.Context) error {
	r, s, err := h.find(c)
	n, numberErr := httpx.PathNumber(c, "n")
	step, stepErr := httpx.QueryNumber(c, "step", 0)
	if err := cmp.Or(err, numberErr, stepErr); err != nil {
		return err
	}
	game, b, err := h.runs.Board(c.Request().Context(), r, int(n))
	if err != nil {
		return err
	}
	drawer, ok := b.Case.(puzzle.Drawer)
	if !ok {
		return errs.Errorf(errs.NotFound, "%s has no pictures", b.Problem.Describe().Title)
	}
	judgement := board.Judge(b)
	if err := boards.ReserveView(c, judgement, game.Moves+len(game.BestGame)); err != nil {
		return err
	}
	own, ownErr := lineOf(b, r.Name, game.Game)
	best, bestErr := lineOf(b, templates.BestTitle(&puzzle.BestGame{Optimal: game.Proved()}), game.BestGame)
	if err := cmp.Or(ownErr, bestErr); err != nil {
		return err
	}

	g := &templates.Game{Line: own, Beside: &best}
	g.Step = min(max(0, step), g.Last())
	v := replay{run: r, submission: s, game: game, view: templates.Case{
		Address: templates.Address{Path: replayURL(r, game.Number)}, Board: b, Judgement: judgement, Picture: drawer.Draw(), Game: g,
	}}
	switch {
	case !own.Finished:
		g.LastGains = board.NextGains(b, own.Moves)
	case len(own.Moves) == game.LowerBound:
		v.reviewed = true // a shortest game has no slips
	default:
		g.Slips, v.reviewed = h.review(c.Request().Context(), b, own.Moves)
	}
	return httpx.Render(c, http.StatusOK, replayPage(v))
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
func lineOf(b board.Board, title, game string) (templates.Line, error) {
	moves, err := puzzle.ParseMoves(game)
	played := answer.ReplayPlayable(b.Case.(puzzle.Player), moves)
	return templates.Line{Title: title, Moves: moves[:len(played.Steps)], Replay: played}, err
}
