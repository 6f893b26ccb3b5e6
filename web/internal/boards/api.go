package boards

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// caseJSON has moves and steps for a game, and faults for a drawing. Each is an
// array, even an empty one, wherever it applies.
type caseJSON struct {
	Case    int            `json:"case"`
	BoardID int64          `json:"board_id"`
	Verdict puzzle.Verdict `json:"verdict"`
	Summary string         `json:"summary"`
	Width   int            `json:"width"`
	Height  int            `json:"height"`
	Input   string         `json:"input"`
	Output  string         `json:"output"`
	Moves   []int          `json:"moves,omitzero"`
	Steps   []puzzle.Step  `json:"steps,omitzero"`
	Faults  []puzzle.Fault `json:"faults,omitzero"`
}

// judgedCase returns the case that the path names, of the judgement that the
// query names.
func (h *handler) judgedCase(c echo.Context) (submission.Case, error) {
	id, err := httpx.PathNumber(c, "id")
	n, numberErr := httpx.PathNumber(c, "n")
	judgement, judgementErr := httpx.QueryNumber(c, "judgement", 0)
	if err := cmp.Or(err, numberErr, judgementErr); err != nil {
		return submission.Case{}, err
	}
	return h.submissions.Case(c.Request().Context(), id, int(n), judgement)
}

func (h *handler) apiCase(c echo.Context, judged submission.Case) error {
	if err := ReserveView(c, judged.Judgement, 0); err != nil {
		return err
	}
	reply := caseJSON{
		Case: judged.Number, BoardID: judged.BoardID, Verdict: judged.Verdict, Summary: judged.Summary,
		Width: judged.Width, Height: judged.Height, Input: string(puzzle.Input(judged.Board.Case)), Output: judged.Output,
	}
	if _, ok := judged.Board.Case.(puzzle.Player); ok {
		replay, err := judged.Board.Replay(judged.Trace)
		if err != nil {
			return err
		}
		reply.Steps = api.List(replay.Steps)
		reply.Moves = api.ListOf(replay.Steps, func(s puzzle.Step) int { return s.Colour })
	}
	if _, ok := judged.Board.Case.(puzzle.Explainer); ok {
		reply.Faults = board.Faults(judged.Board.Case)
		for i, fault := range reply.Faults {
			reply.Faults[i].Places = api.List(fault.Places)
		}
	}
	return c.JSON(http.StatusOK, reply)
}
