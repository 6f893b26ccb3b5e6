package attempts

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates/attemptview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/boards"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// What a page allocates, in bytes. A failing board is within the contest's limits.
const (
	boardMemory   = 3 << 20
	perSourceByte = 100 // as tokens, as HTML, and in the diff
)

// resultPart is what the page's script asks for until the attempt is done.
func (h *handler) resultPart(c echo.Context) error {
	view, err := h.resultView(c)
	if err != nil {
		return err
	}
	return httpx.RenderSecret(c, http.StatusOK, attemptview.LiveParts(view))
}

func (h *handler) resultView(c echo.Context) (v attemptview.Result, err error) {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return v, err
	}
	if v.Details, err = h.attempts.Details(c.Request().Context(), httpx.Actor(c), id); err != nil {
		return v, err
	}
	for _, test := range v.Report.Tests {
		if test.Verdict == tester.Accepted {
			v.Passed = append(v.Passed, test)
		} else {
			v.Failed = append(v.Failed, test)
		}
	}
	if v.Report.Smallest == nil {
		return v, nil
	}
	if v.Step, err = httpx.QueryNumber(c, "step", 0); err != nil || v.Report.Smallest.Exchange != nil {
		return v, err
	}
	p, err := h.catalog.Find(c.Request().Context(), account.Keeper, v.Problem)
	if err != nil || p.BuiltIn == nil {
		return v, err
	}
	if err := httpx.Reserve(c, boardMemory); err != nil {
		return v, err
	}
	err = drawFailure(&v, p.BuiltIn)
	return v, err
}

// drawFailure draws the first case that the program gets wrong. The board is read
// from the report each time, and never stored, as it may come from a secret test.
func drawFailure(v *attemptview.Result, p puzzle.Problem) (err error) {
	failure := v.Report.Smallest
	cases, unreadable := puzzle.Parse(p, puzzle.NewReader([]byte(failure.Input)))
	if unreadable != nil || len(cases) == 0 {
		return nil //nolint:nilerr // it was cut short, and is shown as text only
	}
	v.Case, v.Cases = 1, len(cases)
	if failure.Comparison != nil {
		v.Case = min(max(failure.Comparison.FirstWrong, 1), len(cases))
	}
	v.Board, err = boards.Unstored(board.Board{Problem: p, Case: cases[v.Case-1]}, ui.AttemptURL(v.ID), v.Step)
	return err
}
