package tester

import (
	"strings"

	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// A Verdict is how a program fared on one test, or on a whole problem.
type Verdict string

// The verdicts.
const (
	Accepted     Verdict = "accepted"
	WrongAnswer  Verdict = "wrong-answer"
	TimeLimit    Verdict = "time-limit"
	MemoryLimit  Verdict = "memory-limit"
	OutputLimit  Verdict = "output-limit"
	RunTimeError Verdict = "run-time-error"
	CompileError Verdict = "compile-error"
	// JudgeError is the problem's failure, and never counts against the program.
	JudgeError Verdict = "judge-error"
	// NotRun is the verdict of a group that a failure elsewhere kept from counting.
	NotRun Verdict = "not-run"
	// NoFailure is the verdict of a hunt that found nothing, which is no ground for accepting.
	NoFailure Verdict = "no-failure-found"
)

// Words returns the verdict for the middle of a sentence, such as "wrong answer".
func (v Verdict) Words() string {
	if v == RunTimeError {
		return "run-time error"
	}
	return strings.ReplaceAll(string(v), "-", " ")
}

// Title returns the verdict for a heading, such as "Wrong answer".
func (v Verdict) Title() string { return wording.Capital(v.Words()) }

// failed reports whether a test's verdict is the program's fault.
func (v Verdict) failed() bool {
	return v != Accepted && v != JudgeError && v != NotRun && v != NoFailure
}

// costly reports whether a run with this verdict takes long or loads the machine.
func (v Verdict) costly() bool { return v == TimeLimit || v == MemoryLimit }
