package attempt

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// rows are the [jobs] of one step of attempts.
type rows struct {
	as         *Attempts
	step       attemptdb.Step
	retryAfter time.Duration
	log        *slog.Logger
}

func (as *Attempts) rows(s attemptdb.Step, j *Judging) rows { return rows{as, s, j.RetryAfter, j.Log} }

func (r rows) Next(ctx context.Context, except []int64, limit int) (jobs []judge.Job, err error) {
	next, err := r.as.stored.Next(ctx, r.step, except, limit)
	var ids []int64
	for _, a := range next {
		t := queue.NewTicket(a.ID, a.Job.Try)
		job, err := r.Job(ctx, t)
		if err == nil {
			jobs, ids = append(jobs, job), append(ids, a.ID)
			continue
		}
		// A job that cannot be read must not hold up those behind it.
		if _, err := r.Store(ctx, queue.Result[judge.Outcome]{Ticket: t, Failure: err.Error()}); err != nil {
			return nil, err
		}
	}
	if len(ids) > 0 {
		err = r.as.stored.MarkRunning(ctx, ids)
	}
	return jobs, err
}

func (r rows) Job(ctx context.Context, t queue.Ticket) (job judge.Job, err error) {
	a, err := r.pending(ctx, t)
	if err != nil {
		return job, err
	}
	problem, err := r.as.catalog.Find(ctx, account.Keeper, a.Problem)
	if err != nil {
		return job, err
	}
	job = judge.Job{Ticket: t, Problem: a.Problem, Version: problem.Version, Name: a.Name}
	if r.step != attemptdb.VerdictStep {
		report, reportErr := r.as.stored.Report(ctx, a)
		settings, err := r.as.catalog.Settings(ctx, account.Keeper, problem)
		if err := errors.Join(reportErr, err); err != nil {
			return job, err
		}
		if problem.BuiltIn == nil { // old packages are kept, and old solvers are not
			job.Version = a.Version
		}
		if r.step == attemptdb.SuggestionStep {
			job.Explain, job.Suggest = toMend(report), true
		} else {
			job.Explain, job.TestsOpen = toExplain(report), settings.TestsOpen
		}
	}
	var failures [2]error
	job.Source, failures[0] = r.as.stored.Source(ctx, a)
	if problem.BuiltIn != nil {
		job.Seed, failures[1] = r.as.stored.Seed(ctx)
	} else {
		var v problemdb.Version
		v, failures[1] = r.as.catalog.Version(ctx, problem, job.Version)
		job.Package, job.TimeLimit = v.PackageHash, v.Derived
	}
	return job, errors.Join(failures[:]...)
}

// pending returns a ticket's attempt, or errs.ErrNotFound if that try is over.
func (r rows) pending(ctx context.Context, t queue.Ticket) (attemptdb.Attempt, error) {
	a, err := r.as.stored.Find(ctx, t.ID())
	if err == nil && (a.Job.Step != r.step || a.Job.Try != t.Try()) {
		err = errs.ErrNotFound
	}
	return a, err
}

// toExplain keeps what an explanation starts from, so that the job fits in a message.
func toExplain(r tester.Report) *tester.Report {
	kept := &tester.Report{Verdict: r.Verdict, Interpreter: r.Interpreter, EasiestGroup: r.EasiestGroup, Tests: r.Failures()}
	for i := range kept.Tests {
		kept.Tests[i].Message, kept.Tests[i].JudgeMessage = "", ""
	}
	return kept
}

func (r rows) Tries(ctx context.Context, ids []int64) (map[int64]int64, error) {
	return r.as.stored.Tries(ctx, r.step, ids)
}

func (r rows) running(ctx context.Context) (tickets []queue.Ticket, err error) {
	started, err := r.as.stored.Running(ctx, r.step)
	for _, a := range started {
		tickets = append(tickets, queue.NewTicket(a.ID, a.Job.Try))
	}
	return tickets, err
}

func (r rows) interrupt(ctx context.Context) error {
	started, err := r.as.stored.Running(ctx, r.step)
	for i := 0; err == nil && i < len(started); i++ {
		_, err = r.as.stored.Retry(ctx, started[i], started[i].Job.Failures, 0)
	}
	return err
}

func (r rows) markStopped(ctx context.Context) error { return r.as.stored.MarkStopped(ctx, r.step) }
