// Package attemptview draws the form for a program, the list of attempts, and an attempt's page.
package attemptview

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

var attemptsPage = ui.Page{Styles: []string{"archive.css", "attempts.css"}}

// A Result is the part of an attempt's page that changes while it is judged.
type Result struct {
	attemptdb.Details
	Passed, Failed []tester.Result
	// Board draws a case of the smallest failing input, if the problem has pictures.
	Board       templ.Component
	Case, Cases int // which one, from 1, and of how many
	Step        int // of the board's game, or the exchange's line; 0 if none is asked for
}

// status words how far the attempt has come.
func (v Result) status() string {
	p := v.Progress
	switch {
	case v.State == attemptdb.Done:
		return v.summary()
	case v.WaitingReason != "":
		return "It is saved, and waits: " + v.WaitingReason + "."
	case v.Suggesting():
		return v.summary() + " Looking for an edit."
	case v.Explaining() && p.Runs > 0:
		return fmt.Sprintf("%s Shrinking the failing input: %s so far.", v.summary(), ui.Counted(p.Runs, "run"))
	case v.Explaining():
		return v.summary() + " The explanation is on its way."
	case v.State == attemptdb.Pending && v.Ahead > 0:
		return fmt.Sprintf("Waiting, behind %s.", ui.Counted(v.Ahead, "other attempt"))
	case v.State == attemptdb.Pending:
		return "Waiting to be judged."
	case p.Timing:
		return "Timing the jury’s programs, to derive the problem’s time limit. This happens once."
	case p.Tests == 0:
		return "Building the program."
	}
	return fmt.Sprintf("Testing: %s of %s done.", ui.Number(p.Tested), ui.Number(p.Tests))
}

func (v Result) summary() string {
	if !v.Ran() {
		return v.Verdict.Title() + "."
	}
	verdict := v.Verdict.Title()
	if v.Points != nil {
		verdict += ", " + v.PointsText()
	}
	return fmt.Sprintf("%s: %s of %s passed.", verdict, ui.Number(len(v.Passed)), ui.Counted(len(v.Report.Tests)+v.Report.Skipped, "test"))
}

// busy reports whether the page should follow the attempt.
func (v Result) busy() bool { return v.State != attemptdb.Done }

// judging reports whether the attempt waits for a verdict.
func (v Result) judging() bool { return v.busy() && !v.Explaining() && !v.Suggesting() }

// stage changes whenever the report does, and the page's script then draws it again.
func (v Result) stage() string {
	return fmt.Sprint(v.busy(), " ", v.Job.Step, " ", v.Verdict)
}

// holdsBack reports whether an explanation may be kept from the visitor for now.
// One that is still to come starts from a public test if it can, and is then shown.
func (v Result) holdsBack() bool {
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
	case tester.NotRun:
		return "open"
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
