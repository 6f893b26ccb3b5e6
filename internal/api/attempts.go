package api

import (
	"fmt"

	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// An Attempt is a program that someone sent. In a list it has no report.
type Attempt struct {
	ID           int64           `json:"id"`
	State        attemptdb.State `json:"state"`
	Problem      string          `json:"problem"`
	Name         string          `json:"name"`
	Language     string          `json:"language"`
	Person       string          `json:"person"`
	CreatedAt    string          `json:"created_at"`
	Verdict      tester.Verdict  `json:"verdict,omitempty"`
	CPUMS        int64           `json:"cpu_ms"`
	MemoryKB     int64           `json:"memory_kb"`
	FailedTest   string          `json:"failed_test,omitempty"`
	CommentCount int             `json:"comment_count"`
	tester.Score
	Withheld      bool  `json:"withheld,omitempty"` // its time and memory, which are then 0
	Outdated      bool  `json:"outdated,omitempty"`
	RejudgeFailed bool  `json:"rejudge_failed,omitempty"`
	Unread        bool  `json:"unread,omitempty"`
	IdenticalTo   int64 `json:"identical_to,omitempty"`

	Progress      attemptdb.Progress `json:"progress,omitzero"`
	WaitingReason string             `json:"waiting_reason,omitempty"`
	HeldUntil     string             `json:"held_until,omitempty"`
	// Report adds the fields of `archive test --json`. Its verdict and points are those above.
	*tester.Report
}

// AttemptOf returns the JSON of an attempt, without its report.
func AttemptOf(a attemptdb.Attempt) Attempt {
	return Attempt{
		ID: a.ID, State: a.State, Problem: a.Problem, Name: a.Name, Language: a.Language, Person: a.Person,
		CreatedAt: table.FormatTime(a.Created), Verdict: a.Verdict, CPUMS: a.CPUMS, MemoryKB: a.MemoryKB,
		FailedTest: a.FailedTest, CommentCount: a.Comments, Score: a.Score,
		Withheld: a.Withheld, Outdated: a.Outdated, RejudgeFailed: a.RejudgeFailed, Unread: a.Unread, IdenticalTo: a.IdenticalTo,
	}
}

// DetailsOf returns the JSON of an attempt with all that is known of it.
func DetailsOf(d attemptdb.Details) Attempt {
	a := AttemptOf(d.Attempt)
	a.Progress, a.WaitingReason = d.Progress, d.WaitingReason
	if !d.HeldUntil.IsZero() {
		a.HeldUntil = table.FormatTime(d.HeldUntil)
	}
	if d.Verdict != "" {
		a.Report = &d.Report
		a.Tests = List(a.Tests)
	}
	return a
}

// WholeReport returns the report with its verdict and points, as package tester made it.
func (a Attempt) WholeReport() (r tester.Report) {
	if a.Report != nil {
		r = *a.Report
	}
	r.Verdict, r.Score = a.Verdict, a.Score
	return r
}

// Path returns the address of the attempt's page.
func (a Attempt) Path() string { return fmt.Sprint("/attempts/", a.ID) }
