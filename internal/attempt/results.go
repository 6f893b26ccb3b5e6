package attempt

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// mostTries is how often a job runs before a failure of ours is final.
const mostTries = 3

const (
	judgeErrorNote  = "The server could not judge this attempt. That is no fault of the program, and it does not count."
	unexplainedNote = "The server could not explain this failure. The verdict stands."
)

// Store saves a job's result, once: its try ends in the same transaction.
func (r rows) Store(ctx context.Context, result queue.Result[judge.Outcome]) (stored bool, err error) {
	failure := cmp.Or(result.Failure, faultOf(result.Finding))
	err = r.as.db.Write(ctx, func(tx *sqlite.Tx) error {
		ctx := context.WithoutCancel(ctx)
		a, err := r.pending(ctx, tx, result.Ticket)
		if stored = err == nil; errors.Is(err, errs.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		var failures int
		var rejudge bool
		if err := tx.Get(`SELECT failures, rejudge FROM attempt_jobs WHERE attempt_id = ?`, []any{a.ID}, &failures, &rejudge); err != nil {
			return err
		}
		if failures++; failure != "" && failures < mostTries {
			pause := r.retryAfter * time.Duration(failures*failures)
			return tx.Exec(`UPDATE attempt_jobs SET failures = ?, try = ?, not_before = ? WHERE attempt_id = ?`,
				failures, tx.Stamp(), tx.Now().Add(pause).UnixMicro(), a.ID)
		}
		if err := tx.Exec(`DELETE FROM attempt_jobs WHERE attempt_id = ?`, a.ID); err != nil {
			return err
		}
		if r.step == explanationStep {
			return storeExplanation(ctx, tx, a, result.Finding.Report, failure)
		}
		return storeVerdict(tx, a, result.Finding, failure, rejudge)
	})
	if stored = stored && err == nil; stored && failure != "" {
		r.log.WarnContext(ctx, "judging an attempt failed", "attempt", result.ID(), "step", r.step, "reason", failure)
	}
	r.as.explanations.Wake()
	return stored, err
}

// faultOf says why an outcome is no verdict on the program, if it is not.
func faultOf(o judge.Outcome) string {
	if o.Killed {
		return program.ErrKilled.Error()
	}
	r := o.Report
	if !slices.Contains(Verdicts, r.Verdict) {
		return fmt.Sprintf("the judge gave the unknown verdict %q", r.Verdict)
	}
	if r.Verdict == tester.JudgeError {
		return "the problem could not judge the test " + firstFailure(r)
	}
	return ""
}

func firstFailure(r tester.Report) string {
	for _, test := range r.Tests {
		if test.Verdict != tester.Accepted {
			return test.Name
		}
	}
	return ""
}

// storeVerdict appends a judgement, and asks for its explanation if it needs one.
// A judge error does not take the place of a real verdict, with one exception: a
// program must not stay accepted by killing itself on a test that is new.
func storeVerdict(tx *sqlite.Tx, a Attempt, outcome judge.Outcome, failure string, rejudge bool) error {
	report := outcome.Report
	if failure != "" {
		report.Verdict, report.Message = tester.JudgeError, failure
		report.Tests, report.Notes = append([]tester.Result{}, report.Tests...), []string{judgeErrorNote}
	}
	text, err := json.Marshal(report)
	if err != nil {
		return err
	}
	var number int
	if err := tx.Get(`SELECT count(*) + 1 FROM attempt_judgements WHERE attempt_id = ?`, []any{a.ID}, &number); err != nil {
		return err
	}
	err = tx.Exec(`INSERT INTO attempt_judgements (attempt_id, number, created_at, version, verdict, report) VALUES (?, ?, ?, ?, ?, ?)`,
		a.ID, number, tx.Stamp(), outcome.Version, string(report.Verdict), string(text))
	outlastsFailure := a.Verdict != "" && a.Verdict != tester.JudgeError && (!outcome.Killed || a.Verdict != tester.Accepted)
	if err != nil || failure != "" && outlastsFailure {
		return err
	}
	if err := copyJudgement(tx, a.ID, number, report); err != nil {
		return err
	}
	if err := recount(tx, a); err != nil || !explainable(report.Verdict) {
		return err
	}
	return enqueue(tx, a.ID, a.OwnerID, explanationStep, rejudge)
}

func explainable(v tester.Verdict) bool {
	return v != tester.Accepted && v != tester.CompileError && v != tester.JudgeError
}

// storeExplanation adds to the judgement that stands, and never changes its verdict.
func storeExplanation(ctx context.Context, tx *sqlite.Tx, a Attempt, found tester.Report, failure string) error {
	report, _, err := readReport(ctx, tx, a.ID, a.judgement)
	if err != nil {
		return nil //nolint:nilerr // the job must end even so, and verify reports the damage
	}
	if failure != "" {
		found = tester.Report{Notes: []string{unexplainedNote}}
	}
	report.Smallest, report.Mistakes, report.Causes = found.Smallest, found.Mistakes, found.Causes
	for _, note := range found.Notes {
		if !slices.Contains(report.Notes, note) {
			report.Notes = append(report.Notes, note)
		}
	}
	text, err := json.Marshal(report)
	if err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE attempt_judgements SET report = ? WHERE attempt_id = ? AND number = ?`, string(text), a.ID, a.judgement); err != nil {
		return err
	}
	return copyJudgement(tx, a.ID, a.judgement, report)
}

// A summary is the part of a report that the attempt's row has a copy of.
type summary struct {
	verdict             tester.Verdict
	cpuMS, memoryKB     int64
	failedTest, mistake string
}

func summarize(r tester.Report) summary {
	s := summary{verdict: r.Verdict, failedTest: firstFailure(r)}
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
