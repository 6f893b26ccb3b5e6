// Package attemptdb stores attempts, with their sources, judgements, jobs and comments.
// It gives all that is stored: package attempt decides what a person may see.
package attemptdb

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Attempts is the attempts in a file.
type Attempts struct{ db *sqlite.DB }

// New returns the attempts in a file.
func New(db *sqlite.DB) *Attempts { return &Attempts{db} }

// A State is how far an attempt has come.
type State string

// The states. An attempt is running from its build until its failure is
// explained, so it may have its verdict before it is done. It is running again while
// an edit is looked for.
const (
	Pending State = "pending"
	Running State = "running"
	Done    State = "done"
)

// A Step is what an unfinished attempt waits for.
type Step string

// The steps.
const (
	VerdictStep     Step = "verdict"
	ExplanationStep Step = "explanation"
	SuggestionStep  Step = "suggestion" // only when someone asks
)

// An Attempt is what a list shows of one.
type Attempt struct {
	ID       int64
	Created  time.Time
	OwnerID  int64 // 0 in an archive without accounts
	Person   string
	Problem  string // its slug
	Name     string // of the file
	Language string
	Comments int

	State State
	// Verdict is empty until the first judgement. During a rejudge it is the old one.
	Verdict         tester.Verdict
	CPUMS, MemoryKB int64 // the most that a test took
	FailedTest      string
	Mistake         string // completes "a program that …"
	tester.Score
	Version int // of the problem that gave the verdict
	// RejudgeFailed is true if a later judgement is a judge error, which left the verdict standing.
	RejudgeFailed bool
	// IdenticalTo is another person's attempt with the same source but for spacing and comments, or 0.
	IdenticalTo int64

	// Package attempt sets these, and State, for whoever asks.
	Outdated bool // the problem has a newer version than the one that gave the verdict
	Unread   bool // it has a comment that they have not seen
	Withheld bool // its time and memory are kept from them

	Job Job

	sourceID  int64
	judgement int
}

// A Job is the work that an attempt waits for. It is zero once the attempt is done.
type Job struct {
	Step     Step
	Try      int64 // new each time that the job is to run
	Failures int   // of ours, so far
	Rejudge  bool
}

// Explaining reports whether the verdict is in, and its explanation is still to come.
func (a Attempt) Explaining() bool { return a.Job.Step == ExplanationStep }

// Suggesting reports whether an edit that mends the program is being looked for.
func (a Attempt) Suggesting() bool { return a.Job.Step == SuggestionStep }

// Ran reports whether the program has been run.
func (a Attempt) Ran() bool {
	return a.Verdict != "" && a.Verdict != tester.CompileError && a.Verdict != tester.JudgeError
}

// Measured reports whether the attempt has a time and a memory to show.
func (a Attempt) Measured() bool { return a.Ran() && !a.Withheld }

// Summarize sets the fields that are a copy of a report's.
func (a *Attempt) Summarize(r tester.Report) {
	a.Verdict, a.Score, a.FailedTest = r.Verdict, r.Score, FirstFailure(r)
	a.CPUMS, a.MemoryKB, a.Mistake = 0, 0, ""
	for _, test := range r.Tests {
		a.CPUMS, a.MemoryKB = max(a.CPUMS, test.CPUMS), max(a.MemoryKB, test.MemoryKB)
	}
	if len(r.Mistakes) > 0 {
		a.Mistake = r.Mistakes[0].Habit
	}
	for _, c := range r.Causes {
		a.Mistake = cmp.Or(a.Mistake, c.Habit)
	}
}

const selectAttempts = `SELECT a.id, a.created_at, a.owner_id, coalesce(u.name, ''), a.problem, a.name, a.language,
		(SELECT count(*) FROM attempt_comments WHERE attempt_id = a.id),
		a.verdict, a.cpu_ms, a.memory_kb, a.failed_test, a.mistake, a.points, a.max_points, a.version, a.rejudge_failed,
		coalesce((SELECT id FROM attempts WHERE fingerprint = a.fingerprint AND problem = a.problem AND owner_id != a.owner_id), 0) AS identical_to,
		a.source_id, a.judgement, coalesce(j.step, ''), coalesce(j.try, 0), coalesce(j.failures, 0), coalesce(j.rejudge, 0)
	FROM attempts a LEFT JOIN users u ON u.id = a.owner_id LEFT JOIN attempt_jobs j ON j.attempt_id = a.id `

func scanAttempt(rows *sql.Rows) (a Attempt, err error) {
	var created int64
	err = rows.Scan(&a.ID, &created, &a.OwnerID, &a.Person, &a.Problem, &a.Name, &a.Language, &a.Comments,
		&a.Verdict, &a.CPUMS, &a.MemoryKB, &a.FailedTest, &a.Mistake, &a.Points, &a.MaxPoints, &a.Version, &a.RejudgeFailed, &a.IdenticalTo,
		&a.sourceID, &a.judgement,
		&a.Job.Step, &a.Job.Try, &a.Job.Failures, &a.Job.Rejudge)
	a.Created = sqlite.Time(created)
	return a, err
}

// Find returns an attempt, or errs.ErrNotFound.
func (as *Attempts) Find(ctx context.Context, id int64) (Attempt, error) {
	return readAttempt(ctx, as.db, id)
}

func readAttempt(ctx context.Context, q sqlite.Querier, id int64) (Attempt, error) {
	return sqlite.One(ctx, q, scanAttempt, selectAttempts+`WHERE a.id = ?`, id)
}

// Verdicts lists every verdict that an attempt can have.
var Verdicts = []tester.Verdict{
	tester.Accepted, tester.WrongAnswer, tester.TimeLimit, tester.MemoryLimit,
	tester.OutputLimit, tester.RunTimeError, tester.CompileError, tester.JudgeError,
}
