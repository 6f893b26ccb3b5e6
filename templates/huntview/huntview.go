// Package huntview draws the form for a stress test, and the page of its hunt.
package huntview

import (
	"fmt"
	"regexp"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/huntdb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

var head = ui.Page{Styles: []string{"archive.css", "attempts.css", "stress.css"}}

// URL returns the address of a hunt's page.
func URL(id int64) string { return fmt.Sprint("/stress/", id) }

// Page is a hunt's page.
type Page struct {
	huntdb.Details
	On   bool // the server runs programs
	Form Form // filled once the hunt is done
}

func (v Page) busy() bool { return v.State != attemptdb.Done }

// mustMend reports whether the hunt cannot go on until something that was sent is changed.
func (v Page) mustMend() bool { return v.Report.Smallest == nil && v.Verdict != tester.NoFailure }

// status words how far the hunt has come.
func (v Page) status() string {
	switch p := v.Progress; {
	case !v.busy():
		return v.summary()
	case v.WaitingReason != "":
		return "It is saved, and waits: " + v.WaitingReason + "."
	case v.State == attemptdb.Pending && v.Ahead > 0:
		return fmt.Sprintf("Waiting, behind %s.", ui.Counted(v.Ahead, "other hunt"))
	case v.State == attemptdb.Pending:
		return "Waiting for its turn. Attempts go first."
	case v.Report.Verdict != "":
		return fmt.Sprintf("Input %s fails. Shrinking it: %s so far.", ui.Number(p.Tested), ui.Counted(p.Runs, "run"))
	case p.Tested > 0:
		return fmt.Sprintf("Hunting: %s tried so far.", ui.Counted(p.Tested, "input"))
	}
	return "Building the programs, and trying the reference on the samples."
}

func (v Page) summary() string {
	switch tried := v.Report.Tried; {
	case v.Verdict == tester.CompileError:
		return "Your program does not compile."
	case tried == nil || v.mustMend():
		return "The hunt could not be done, which says nothing of your program."
	case v.Verdict == tester.NoFailure:
		return fmt.Sprintf("No failure found in %s.", ui.Counted(tried.Inputs, "input"))
	default:
		return fmt.Sprintf("%s on input %s.", v.Verdict.Title(), ui.Number(tried.Inputs))
	}
}

func toneOf(v tester.Verdict) string {
	switch v {
	case "", tester.NoFailure:
		return "open"
	case tester.NotRun, tester.JudgeError:
		return "warn"
	}
	return "bad"
}

// flagHint is how a message names the command's flag for something that is a field here.
var flagHint = regexp.MustCompile(` \(--[a-z]+\)`)

func withoutFlags(message string) string { return flagHint.ReplaceAllString(message, "") }
