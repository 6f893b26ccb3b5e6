// Package judge does the work on an attempt: it builds the program, and either
// gives it a verdict or explains its failure. It needs no database, so the same
// code runs in the server and in a worker.
package judge

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/huntdb"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// A Job is all that it takes to judge an attempt, but for a package's files.
type Job struct {
	queue.Ticket
	Problem string `json:"problem"`
	Version int    `json:"version"`
	// Package is the hash of a packaged problem's description.
	Package string `json:"package,omitempty"`
	// TimeLimit is the one that was derived for a package that states none.
	TimeLimit problemdb.TimeLimit `json:"time_limit,omitzero"`
	// Seed makes a built-in problem's private tests.
	Seed   []byte `json:"seed,omitempty"`
	Name   string `json:"name"` // its extension gives the language
	Source []byte `json:"source"`
	// Explain is the verdict to explain, with the tests that had it. It is nil
	// in a job that asks for the verdict.
	Explain *tester.Report `json:"explain,omitempty"`
	// Suggest asks for an edit that mends the failure in Explain, which is explained already.
	Suggest bool `json:"suggest,omitempty"`
	// TestsOpen lets the explanation show a secret test.
	TestsOpen bool `json:"tests_open,omitempty"`
	// Hunt, if set, is all that the job needs: it belongs to no attempt.
	Hunt *huntdb.Request `json:"hunt,omitempty"`
}

// An Outcome is a job's result or, while it runs, its progress.
type Outcome struct {
	Progress attemptdb.Progress `json:"progress,omitzero"`
	Report   tester.Report      `json:"report,omitzero"`
	Version  int                `json:"version,omitempty"` // of the problem that judged
	// TimeLimit is set, and there is no report, if the package needed one. The server
	// stores the first that it gets, and asks for the verdict again.
	TimeLimit problemdb.TimeLimit `json:"time_limit,omitzero"`
	// Killed is true, and there is no report, if judging ended in program.ErrKilled.
	Killed bool `json:"killed,omitempty"`
	// Rules are those that a hunt uses.
	Rules string `json:"rules,omitempty"`
}

// Work does a job. An error is our failure, and never the program's.
type Work = func(ctx context.Context, job Job, progress func(Outcome)) (Outcome, error)

// Kinds describes the two steps to a queue. Each has a queue and slots of its
// own, so that a verdict never waits for a long explanation to end.
func Kinds(work Work) (verdicts, explanations queue.Kind[Job, Outcome]) {
	return queue.Kind[Job, Outcome]{Name: "attempt", Prefix: "archive.attempts", Work: work},
		queue.Kind[Job, Outcome]{Name: "explanation", Prefix: "archive.explanations", Work: work}
}
