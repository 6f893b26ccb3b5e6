package attempt

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// rows implements [queue.Rows] for one step.
type rows struct {
	as         *Attempts
	step       step
	retryAfter time.Duration
	log        *slog.Logger
}

func scanTicket(rows *sql.Rows) (queue.Ticket, error) {
	var id, try int64
	err := rows.Scan(&id, &try)
	return queue.NewTicket(id, try), err
}

func jsonArray(ids []int64) string {
	text, _ := json.Marshal(append([]int64{}, ids...)) // numbers cannot fail
	return string(text)
}

func (r rows) Next(ctx context.Context, except []int64, limit int) (jobs []judge.Job, err error) {
	if r.step == explanationStep {
		if waiting, err := r.as.Waiting(ctx); waiting || err != nil {
			return nil, err
		}
	}
	tickets, err := sqlite.All(ctx, r.as.db, scanTicket, `SELECT attempt_id, try FROM attempt_jobs
		WHERE step = ? AND not_before <= ? AND attempt_id NOT IN (SELECT value FROM json_each(?))
		ORDER BY rejudge, turn, attempt_id LIMIT ?`, string(r.step), r.as.db.Now().UnixMicro(), jsonArray(except), limit)
	for _, t := range tickets {
		job, err := r.Job(ctx, t)
		if err == nil {
			jobs = append(jobs, job)
			continue
		}
		// A job that cannot be read must not hold up those behind it.
		if _, err := r.Store(ctx, queue.Result[judge.Outcome]{Ticket: t, Failure: err.Error()}); err != nil {
			return nil, err
		}
	}
	return jobs, err
}

func (r rows) Job(ctx context.Context, t queue.Ticket) (job judge.Job, err error) {
	a, err := r.pending(ctx, r.as.db, t)
	if err != nil {
		return job, err
	}
	problem, err := r.as.catalog.Find(ctx, account.Keeper, a.Problem)
	if err != nil {
		return job, err
	}
	job = judge.Job{Ticket: t, Problem: a.Problem, Version: problem.Version, Name: a.Name}
	if r.step == explanationStep {
		var report tester.Report
		var version int
		if report, version, err = readReport(ctx, r.as.db, a.ID, a.judgement); err != nil {
			return job, err
		}
		if problem.BuiltIn == nil { // old packages are kept, and old solvers are not
			job.Version = version
		}
		job.Explain = toExplain(report)
	}
	var failures [2]error
	job.Source, failures[0] = readSource(ctx, r.as.db, a)
	if problem.BuiltIn != nil {
		failures[1] = r.as.db.Get(ctx, `SELECT seed FROM private_seed WHERE id = 1`, nil, &job.Seed)
	} else {
		var v problemdb.Version
		v, failures[1] = r.as.catalog.Version(ctx, problem, job.Version)
		job.Package = v.PackageHash
	}
	return job, errors.Join(failures[:]...)
}

// pending returns a ticket's attempt, or errs.ErrNotFound if that try is over.
func (r rows) pending(ctx context.Context, q sqlite.Querier, t queue.Ticket) (Attempt, error) {
	a, err := readAttempt(ctx, q, t.ID())
	if err == nil && (a.step != r.step || a.try != t.Try()) {
		err = errs.ErrNotFound
	}
	return a, err
}

// toExplain keeps what an explanation starts from, so that the job fits in a message.
func toExplain(r tester.Report) *tester.Report {
	kept := &tester.Report{Verdict: r.Verdict}
	for _, test := range r.Tests {
		if test.Verdict == r.Verdict {
			test.Message, test.Groups = "", nil
			kept.Tests = append(kept.Tests, test)
		}
	}
	return kept
}

func (r rows) Tries(ctx context.Context, ids []int64) (map[int64]int64, error) {
	tickets, err := sqlite.All(ctx, r.as.db, scanTicket, `SELECT attempt_id, try FROM attempt_jobs
		WHERE attempt_id IN (SELECT value FROM json_each(?)) AND +step = ?`, jsonArray(ids), string(r.step))
	tries := make(map[int64]int64, len(tickets))
	for _, t := range tickets {
		tries[t.ID()] = t.Try()
	}
	return tries, err
}
