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
	// Mendable is true if an edit could be looked for. SuggestionsFrom, if not zero, is when
	// the person may ask for one, or see one.
	Mendable        bool
	SuggestionsFrom time.Time
	Progress        Progress
	// Ahead counts the attempts before a pending one in the queue.
	Ahead int
	// WaitingReason says why an unfinished attempt cannot be judged now, if it cannot.
	WaitingReason string
}

// Progress is how far a running job has come.
type Progress struct {
	// Timing is true while the problem's time limit is derived.
	Timing bool `json:"timing,omitempty"`
	Tested int  `json:"tested"`
	Tests  int  `json:"test_count"`  // 0 while the program is being built
	Runs   int  `json:"shrink_runs"` // made while shrinking
}

// A Judgement is one of the times that an attempt was judged.
type Judgement struct {
	Created time.Time
	Version int // of the package, or of the built-in solver
	Verdict tester.Verdict
	tester.Score
}

// Judgements returns an attempt's judgements, oldest first.
func (as *Attempts) Judgements(ctx context.Context, id int64) ([]Judgement, error) {
	return sqlite.All(ctx, as.db, func(rows *sql.Rows) (j Judgement, err error) {
		var created int64
		err = rows.Scan(&created, &j.Version, &j.Verdict, &j.Points, &j.MaxPoints)
		j.Created = sqlite.Time(created)
		return j, err
	}, `SELECT created_at, version, verdict, points, max_points FROM attempt_judgements WHERE attempt_id = ? ORDER BY number`, id)
}

// Report returns the report that stands, if any.
func (as *Attempts) Report(ctx context.Context, a Attempt) (r tester.Report, err error) {
	if a.judgement == 0 {
		return r, nil
	}
	var text []byte
	err = as.db.Get(ctx, `SELECT report FROM attempt_judgements WHERE attempt_id = ? AND number = ?`, []any{a.ID, a.judgement}, &text)
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	return r, err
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
		err := tx.Get(`INSERT INTO attempt_judgements (attempt_id, number, created_at, version, verdict, report, points, max_points)
			SELECT ?1, count(*) + 1, ?2, ?3, ?4, ?5, ?6, ?7 FROM attempt_judgements WHERE attempt_id = ?1 RETURNING number`,
			[]any{a.ID, tx.Stamp(), r.Version, string(r.Report.Verdict), string(text), r.Report.Points, r.Report.MaxPoints}, &a.judgement)
		if err == nil {
			err = tx.Exec(`UPDATE attempts SET rejudge_failed = ? WHERE id = ?`, !r.Stands, a.ID)
		}
		if a.Version = r.Version; err != nil || !r.Stands {
			return err
		}
		if err := errors.Join(copyJudgement(tx, a, r.Report), recount(tx, a)); err != nil || !r.Explain {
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
			copyJudgement(tx, a, *r))
	})
}

func copyJudgement(tx *sqlite.Tx, a Attempt, r tester.Report) error {
	a.Summarize(r)
	return tx.Exec(`UPDATE attempts SET judgement = ?, version = ?, verdict = ?, cpu_ms = ?, memory_kb = ?, failed_test = ?, mistake = ?,
			points = ?, max_points = ? WHERE id = ?`,
		a.judgement, a.Version, string(a.Verdict), a.CPUMS, a.MemoryKB, a.FailedTest, a.Mistake, a.Points, a.MaxPoints, a.ID)
}

// FirstFailure names the first test that gave a report its verdict, or else the first that failed, if any.
func FirstFailure(r tester.Report) string {
	for _, test := range append(r.Failures(), r.Tests...) {
		if test.Verdict != tester.Accepted && r.Verdict != tester.Accepted {
			return test.Name
		}
	}
	return ""
}
