package attemptdb

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Details is an attempt with its report.
type Details struct {
	Attempt
	// Report is that of the judgement that stands, if there is one.
	Report tester.Report
	// HeldUntil, if not zero, is when the person may see what secret tests showed.
	HeldUntil time.Time
	Progress  Progress
	// Ahead counts the attempts before a pending one in the queue.
	Ahead int
	// WaitingReason says why an unfinished attempt cannot be judged now, if it cannot.
	WaitingReason string
}

// Progress is how far a running job has come. It says nothing of any test's contents.
type Progress struct {
	Tested int `json:"tested"`
	Tests  int `json:"test_count"`  // 0 while the program is being built
	Runs   int `json:"shrink_runs"` // made while shrinking
}

// A Judgement is one of the times that an attempt was judged.
type Judgement struct {
	Created time.Time
	Version int // of the package, or of the built-in solver
	Verdict tester.Verdict
}

// Judgements returns an attempt's judgements, oldest first.
func (as *Attempts) Judgements(ctx context.Context, id int64) ([]Judgement, error) {
	return sqlite.All(ctx, as.db, func(rows *sql.Rows) (j Judgement, err error) {
		var created int64
		err = rows.Scan(&created, &j.Version, &j.Verdict)
		j.Created = sqlite.Time(created)
		return j, err
	}, `SELECT created_at, version, verdict FROM attempt_judgements WHERE attempt_id = ? ORDER BY number`, id)
}

// Report returns the report that stands, if any, and the version of the problem that gave it.
func (as *Attempts) Report(ctx context.Context, a Attempt) (r tester.Report, version int, err error) {
	if a.judgement == 0 {
		return r, 0, nil
	}
	var text []byte
	err = as.db.Get(ctx, `SELECT report, version FROM attempt_judgements WHERE attempt_id = ? AND number = ?`, []any{a.ID, a.judgement}, &text, &version)
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	return r, version, err
}

// A Result is a judgement to store.
type Result struct {
	Report  tester.Report
	Version int
	// Stands makes it the attempt's verdict, and Explain then asks for its explanation.
	Stands, Explain bool
}

// AddJudgement ends an attempt's job with a judgement, unless that try is over.
func (as *Attempts) AddJudgement(ctx context.Context, a Attempt, r Result) (stored bool, err error) {
	text, err := json.Marshal(r.Report)
	if err != nil {
		return false, err
	}
	return as.endJob(ctx, a, func(tx *sqlite.Tx) error {
		var number int
		err := tx.Get(`INSERT INTO attempt_judgements (attempt_id, number, created_at, version, verdict, report)
			SELECT ?1, count(*) + 1, ?2, ?3, ?4, ?5 FROM attempt_judgements WHERE attempt_id = ?1 RETURNING number`,
			[]any{a.ID, tx.Stamp(), r.Version, string(r.Report.Verdict), string(text)}, &number)
		if err != nil || !r.Stands {
			return err
		}
		if err := errors.Join(copyJudgement(tx, a.ID, number, r.Report), recount(tx, a)); err != nil || !r.Explain {
			return err
		}
		return enqueue(tx, a.ID, a.OwnerID, ExplanationStep, a.Job.Rejudge)
	})
}

// AddExplanation ends an attempt's job, unless that try is over. A report that is not
// nil replaces the one that stands.
func (as *Attempts) AddExplanation(ctx context.Context, a Attempt, r *tester.Report) (stored bool, err error) {
	text, err := json.Marshal(r)
	if err != nil {
		return false, err
	}
	return as.endJob(ctx, a, func(tx *sqlite.Tx) error {
		if r == nil {
			return nil
		}
		return errors.Join(
			tx.Exec(`UPDATE attempt_judgements SET report = ? WHERE attempt_id = ? AND number = ?`, string(text), a.ID, a.judgement),
			copyJudgement(tx, a.ID, a.judgement, *r))
	})
}

// A summary is the part of a report that the attempt's row has a copy of.
type summary struct {
	verdict             tester.Verdict
	cpuMS, memoryKB     int64
	failedTest, mistake string
}

func summarize(r tester.Report) summary {
	s := summary{verdict: r.Verdict, failedTest: FirstFailure(r)}
	for _, test := range r.Tests {
		s.cpuMS, s.memoryKB = max(s.cpuMS, test.CPUMS), max(s.memoryKB, test.MemoryKB)
	}
	if len(r.Mistakes) > 0 {
		s.mistake = r.Mistakes[0].Habit
	}
	return s
}

func copyJudgement(tx *sqlite.Tx, id int64, number int, r tester.Report) error {
	s := summarize(r)
	return tx.Exec(`UPDATE attempts SET judgement = ?, verdict = ?, cpu_ms = ?, memory_kb = ?, failed_test = ?, mistake = ? WHERE id = ?`,
		number, string(s.verdict), s.cpuMS, s.memoryKB, s.failedTest, s.mistake, id)
}

// FirstFailure names the first test that was not accepted, if any.
func FirstFailure(r tester.Report) string {
	for _, test := range r.Tests {
		if test.Verdict != tester.Accepted {
			return test.Name
		}
	}
	return ""
}
