package attempts

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/boards"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// What a page allocates, in bytes. A failing board is within the contest's limits.
const (
	boardMemory   = 3 << 20
	perSourceByte = 100 // as tokens, as HTML, and in the diff
)

// A resultView is the part of an attempt's page that changes while it is judged.
type resultView struct {
	attempt.Details
	Passed, Failed []tester.Result
	// Board draws a case of the smallest failing input, if the problem has pictures.
	Board       templ.Component
	Case, Cases int // which one, from 1, and of how many
}

// resultPart is what the page's script asks for until the attempt is done.
func (h *handler) resultPart(c echo.Context) error {
	view, err := h.resultView(c)
	if err != nil {
		return err
	}
	return httpx.RenderSecret(c, http.StatusOK, liveParts(view))
}

func (h *handler) resultView(c echo.Context) (v resultView, err error) {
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
	p, err := h.catalog.Find(c.Request().Context(), account.Keeper, v.Problem)
	if err != nil || p.BuiltIn == nil {
		return v, err
	}
	step, err := httpx.QueryNumber(c, "step", 0)
	if err != nil {
		return v, err
	}
	if err := httpx.Reserve(c, boardMemory); err != nil {
		return v, err
	}
	return v, v.drawFailure(p.BuiltIn, step)
}

// drawFailure draws the first case that the program gets wrong. The board is read
// from the report each time, and never stored, as it may come from a secret test.
func (v *resultView) drawFailure(p puzzle.Problem, step int) (err error) {
	failure := v.Report.Smallest
	cases, unreadable := puzzle.Parse(p, puzzle.NewReader([]byte(failure.Input)))
	if unreadable != nil || len(cases) == 0 {
		return nil //nolint:nilerr // it was cut short, and is shown as text only
	}
	v.Case, v.Cases = 1, len(cases)
	if failure.Comparison != nil {
		v.Case = min(max(failure.Comparison.FirstWrong, 1), len(cases))
	}
	v.Board, err = boards.Unstored(board.Board{Problem: p, Case: cases[v.Case-1]}, ui.AttemptURL(v.ID), step)
	return err
}

// status words how far the attempt has come.
func (v resultView) status() string {
	p := v.Progress
	switch {
	case v.State == attempt.Done:
		return v.summary()
	case v.WaitingReason != "":
		return "It is saved, and waits: " + v.WaitingReason + "."
	case v.Explaining() && p.Runs > 0:
		return fmt.Sprintf("%s Shrinking the failing input: %s so far.", v.summary(), ui.Counted(p.Runs, "run"))
	case v.Explaining():
		return v.summary() + " The explanation is on its way."
	case v.State == attempt.Pending && v.Ahead > 0:
		return fmt.Sprintf("Waiting, behind %s.", ui.Counted(v.Ahead, "other attempt"))
	case v.State == attempt.Pending:
		return "Waiting to be judged."
	case p.Tests == 0:
		return "Building the program."
	}
	return fmt.Sprintf("Testing: %s of %s done.", ui.Number(p.Tested), ui.Number(p.Tests))
}

func (v resultView) summary() string {
	if !v.Ran() {
		return v.Verdict.Title() + "."
	}
	return fmt.Sprintf("%s: %s of %s passed.", v.Verdict.Title(), ui.Number(len(v.Passed)), ui.Counted(len(v.Report.Tests)+v.Report.Skipped, "test"))
}

// busy reports whether the page should follow the attempt.
func (v resultView) busy() bool { return v.State != attempt.Done }

// stage changes whenever the report does, and the page's script then draws it again.
func (v resultView) stage() string {
	return fmt.Sprint(v.busy(), " ", v.Explaining(), " ", v.Verdict)
}

// holdsBack reports whether an explanation may be kept from the visitor for now.
// One that is still to come starts from a public test if it can, and is then shown.
func (v resultView) holdsBack() bool {
	if v.busy() && slices.ContainsFunc(v.Failed, func(t tester.Result) bool { return !t.Secret && t.Verdict == v.Report.Verdict }) {
		return false
	}
	return !v.HeldUntil.IsZero() && v.Report.Smallest == nil && slices.ContainsFunc(v.Failed, func(t tester.Result) bool { return t.Secret })
}

func toneOf(v tester.Verdict) string {
	switch v {
	case tester.Accepted:
		return "good"
	case tester.JudgeError:
		return "warn"
	}
	return "bad"
}

func milliseconds(ms int64) string { return ui.Number(ms) + " ms" }

func kilobytes(kb int64) string {
	if kb == 0 {
		return "?"
	}
	return ui.FileSize(kb << 10)
}
