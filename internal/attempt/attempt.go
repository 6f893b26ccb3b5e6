// Package attempt keeps the programs that people send for a problem, and has them
// judged.
//
// [Attempts.Send] stores an attempt with a pending job. The job has two steps:
// the verdict, and after a failure its explanation. Both go through package
// queue to package judge, here or on a worker. People take turns, explanations
// wait while verdicts do, and a failure of ours is tried again before it becomes
// a judge error.
//
// An attempt never changes, but for a copy of the judgement that stands. Every
// read is told who asks, and viewer.go alone decides what they may see.
package attempt

import (
	"context"
	"database/sql"
	"sync/atomic"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Attempts holds the use cases of one archive's attempts. It is safe for
// concurrent use.
type Attempts struct {
	db        *sqlite.DB
	catalog   *catalog.Catalog
	heldUntil HeldUntil

	judging                atomic.Pointer[Judging] // nil while programs are not run
	verdicts, explanations *dispatcher
}

type dispatcher = queue.Dispatcher[judge.Job, judge.Outcome]

// HeldUntil returns the time until which a person may see nothing that was drawn
// from a problem's secret tests. A zero or past time holds nothing back. It is
// not asked about admins.
type HeldUntil func(ctx context.Context, by account.Actor, problem string) (time.Time, error)

// New returns the attempts in a file. A nil heldUntil holds nothing back. No
// attempt is taken or judged until [Attempts.Start].
func New(db *sqlite.DB, problems *catalog.Catalog, heldUntil HeldUntil) *Attempts {
	return &Attempts{
		db: db, catalog: problems, heldUntil: heldUntil,
		verdicts:     queue.NewDispatcher[judge.Job, judge.Outcome]("attempts", db.Now),
		explanations: queue.NewDispatcher[judge.Job, judge.Outcome]("explanations", db.Now),
	}
}

// A State is how far an attempt has come.
type State string

// The states. An attempt is running from its build until its failure is
// explained, so it may have its verdict before it is done.
const (
	Pending State = "pending"
	Running State = "running"
	Done    State = "done"
)

// A step is what an unfinished attempt waits for.
type step string

const (
	verdictStep     step = "verdict"
	explanationStep step = "explanation"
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

	sourceID  int64
	judgement int
	step      step // empty once it is done
	try       int64
}

// Explaining reports whether the verdict is in, and its explanation is still to come.
func (a Attempt) Explaining() bool { return a.step == explanationStep }

// Ran reports whether the program has been run, so that it has a time and a memory.
func (a Attempt) Ran() bool {
	return a.Verdict != "" && a.Verdict != tester.CompileError && a.Verdict != tester.JudgeError
}

const selectAttempts = `SELECT a.id, a.created_at, a.owner_id, coalesce(u.name, ''), a.problem, a.name, a.language,
		(SELECT count(*) FROM attempt_comments WHERE attempt_id = a.id),
		a.verdict, a.cpu_ms, a.memory_kb, a.failed_test, a.mistake,
		a.source_id, a.judgement, coalesce(j.step, ''), coalesce(j.try, 0)
	FROM attempts a LEFT JOIN users u ON u.id = a.owner_id LEFT JOIN attempt_jobs j ON j.attempt_id = a.id `

func scanAttempt(rows *sql.Rows) (a Attempt, err error) {
	var created int64
	err = rows.Scan(&a.ID, &created, &a.OwnerID, &a.Person, &a.Problem, &a.Name, &a.Language, &a.Comments,
		&a.Verdict, &a.CPUMS, &a.MemoryKB, &a.FailedTest, &a.Mistake, &a.sourceID, &a.judgement, &a.step, &a.try)
	a.Created = sqlite.Time(created)
	return a, err
}

// readAttempt returns an attempt as it is stored, whoever asks.
func readAttempt(ctx context.Context, q sqlite.Querier, id int64) (Attempt, error) {
	return sqlite.One(ctx, q, scanAttempt, selectAttempts+`WHERE a.id = ?`, id)
}

// Verdicts lists every verdict that an attempt can have.
var Verdicts = []tester.Verdict{
	tester.Accepted, tester.WrongAnswer, tester.TimeLimit, tester.MemoryLimit,
	tester.OutputLimit, tester.RunTimeError, tester.CompileError, tester.JudgeError,
}
