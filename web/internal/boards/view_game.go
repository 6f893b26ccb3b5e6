package boards

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/searchdb"
	"github.com/contestarchive/contest-archive/templates/boardview"
)

// How many saved games a board's table of best solutions holds, at first and when
// the query asks for all.
const (
	shortTable = 10
	longTable  = 1000
)

// game returns the game that the query chooses, with its search, if it shows one,
// and its address.
func (h *handler) game(c echo.Context, s subject, step int) (*boardview.Game, *boardview.Search, boardview.Address, error) {
	ctx := c.Request().Context()
	found, searchErr := h.searches.Search(ctx, s.board.ID, 0)
	tableLength := shortTable
	if c.QueryParam("games") == "all" {
		tableLength, s.address = longTable, s.address.With("games", "all")
	}
	saved, savedErr := h.boards.BestGames(ctx, s.board, tableLength+2) // the game on show may be the first past the table
	chosen, err := h.chooseGame(c, s, bestGame(found))
	if err := cmp.Or(searchErr, savedErr, err); err != nil {
		return nil, nil, s.address, err
	}
	if err := ReserveView(c, s.judgement, len(chosen.moves)); err != nil {
		return nil, nil, s.address, err
	}
	line, err := lineOf(s.board, chosen.title, chosen.moves)
	if err != nil {
		return nil, nil, s.address, err
	}
	g := &boardview.Game{Line: *line, Check: chosen.check, Best: bestGame(found)}
	g.Saved, g.MoreSaved = listGames(saved, tableLength, chosen.saved)
	if !line.Finished {
		g.LastGains = s.board.NextGains(line.Moves)
	}

	var panel *boardview.Search
	switch _, searchable := s.board.Case.(puzzle.Searcher); {
	case chosen.besideGreedy:
		g.Beside, err = lineOf(s.board, boarddb.GreedyName, s.judgement.Trace)
	case searchable:
		if chosen.saved.ID != 0 { // a saved game is reviewed by a search of its own
			found, err = h.searches.Search(ctx, s.board.ID, chosen.saved.ID)
		}
		panel = &boardview.Search{Search: found, Quick: len(g.Joined)*g.Colours <= quickGame}
		if best := bestGame(found); best != nil {
			g.Beside, err = lineOf(s.board, boardview.BestTitle(best), best.Trace())
			if review := found.Finding.Review; review != nil {
				g.Slips = review.Slips
			}
		}
	}
	if report := g.Check.Report; report != nil && c.QueryParam("step") == "" {
		step = report.Move // open where the list departs from greedy
	}
	g.Step = min(step, g.Last())
	return g, panel, chosen.address, err
}

// listGames returns the first games of a list, with the one on show wherever it
// ranks, and reports whether that leaves any out.
func listGames(games []boarddb.Game, length int, shown boarddb.Game) (listed []boarddb.Game, more bool) {
	isShown := func(g boarddb.Game) bool { return g.ID == shown.ID }
	cut := min(length, len(games))
	listed = slices.Clone(games[:cut])
	if shown.ID != 0 && !slices.ContainsFunc(listed, isShown) {
		listed = append(listed, shown)
	}
	return listed, len(slices.DeleteFunc(games[cut:], isShown)) > 0
}

// A chosenGame is the game that a page's query asks for.
type chosenGame struct {
	title        string
	moves        []byte
	address      boardview.Address
	saved        boarddb.Game // its ID is 0 unless it is a saved game
	besideGreedy bool         // it is compared with greedy's game, not with the best
	check        boardview.MoveCheck
}

// chooseGame returns a typed list of moves, the search's best game, a saved game,
// or else greedy's. A typed list that cannot be read leaves greedy's game on show.
func (h *handler) chooseGame(c echo.Context, s subject, best *puzzle.BestGame) (chosenGame, error) {
	greedy := chosenGame{title: boarddb.GreedyName, moves: s.judgement.Trace, address: s.address}
	switch typed, name := c.QueryParam("moves"), c.QueryParam("game"); {
	case typed != "":
		var report answer.MoveReport
		moves, err := answer.ParseMoves(typed)
		if err == nil {
			report, err = answer.CheckMoves(s.board.Case, moves)
		}
		if err != nil {
			greedy.check = boardview.MoveCheck{Typed: typed, Error: err.Error()}
			return greedy, nil //nolint:nilerr // the page shows it
		}
		return chosenGame{
			title: "Your list", moves: moves[:report.Playable], address: s.address.With("moves", puzzle.FormatMoves(moves)),
			besideGreedy: true, check: boardview.MoveCheck{Typed: typed, Report: &report},
		}, nil
	case name == "best" && best == nil:
		return greedy, errs.Errorf(errs.NotFound, "the best game of this board has not been found yet")
	case name == "best":
		return chosenGame{title: boardview.BestTitle(best), moves: best.Trace(), address: s.address.With("game", name), besideGreedy: true}, nil
	case name != "":
		id, err := strconv.ParseInt(name, 10, 64)
		if err != nil {
			return greedy, errs.Errorf(errs.NotFound, "this board has no saved game %q", name)
		}
		saved, err := h.boards.Game(c.Request().Context(), s.board, id)
		return chosenGame{title: saved.Name + "’s game", moves: saved.Moves, address: s.address.With("game", strconv.FormatInt(id, 10)), saved: saved}, err
	}
	return greedy, nil
}

// bestGame returns the game that a search found, or nil until it is done.
func bestGame(found searchdb.Search) *puzzle.BestGame {
	if found.State != searchdb.Done {
		return nil
	}
	return found.Finding.BestGame
}

func lineOf(b board.Board, title string, moves []byte) (*boardview.Line, error) {
	replay, err := b.Replay(moves)
	return &boardview.Line{Title: title, Moves: moves, Replay: replay}, err
}
