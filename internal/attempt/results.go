package attempt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// mostTries is how often a job runs before a failure of ours is final.
const mostTries = 3

const (
	judgeErrorNote  = "The server could not judge this attempt. That is no fault of the program: it waits to be judged again, and will count by when it was sent."
	killedFailure   = "the server died while it worked on this attempt, which may need more memory than the machine has"
	unexplainedNote = "The server could not explain this failure. The verdict stands."
)

// Store saves a job's result, once: its try ends in the same transaction.
func (r rows) Store(ctx context.Context, result queue.Result[judge.Outcome]) (stored bool, err error) {
	a, err := r.pending(ctx, result.Ticket)
	if errors.Is(err, errs.ErrNotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer r.as.explanations.Wake()
	if o := result.Finding; result.Failure == "" && o.TimeLimit.Time > 0 {
		// The job runs again, under this limit or one that another judge derived first.
		if err := r.as.catalog.KeepTimeLimit(ctx, a.Problem, o.Version, o.TimeLimit); err != nil {
			return false, err
		}
		return r.as.stored.Retry(ctx, a, a.Job.Failures, 0)
	}
	failure := cmp.Or(result.Failure, faultOf(result.Finding))
	switch failures := a.Job.Failures + 1; {
	case failure != "" && failures < mostTries:
		stored, err = r.as.stored.Retry(ctx, a, failures, r.retryAfter*time.Duration(failures*failures))
	case r.step == attemptdb.ExplanationStep:
		stored, err = r.storeExplanation(ctx, a, result.Finding.Report, failure)
	case r.step == attemptdb.SuggestionStep:
		stored, err = r.storeSuggestion(ctx, a, result.Finding.Report.Suggestion, failure)
	default:
		judgement := resultOf(a, result.Finding, failure)
		if stored, err = r.as.stored.AddJudgement(ctx, a, judgement); stored && judgement.Explain {
			r.as.makeRoomForExplanation(ctx)
		}
	}
	if stored && failure != "" {
		r.log.WarnContext(ctx, "judging an attempt failed", "attempt", a.ID, "step", r.step, "reason", failure)
	}
	return stored, err
}

// faultOf says why an outcome is no verdict on the program, if it is not.
func faultOf(o judge.Outcome) string {
	if o.Killed {
		return program.ErrKilled.Error()
	}
	r := o.Report
	if !slices.Contains(attemptdb.Verdicts, r.Verdict) {
		return fmt.Sprintf("the judge gave the unknown verdict %q", r.Verdict)
	}
	if r.Verdict == tester.JudgeError {
		return cmp.Or(r.JudgeMessage, "the problem could not judge the test "+attemptdb.FirstFailure(r))
	}
	return ""
}

// resultOf turns an outcome, or the failure to get one, into a judgement.
// A judge error does not take the place of a real verdict, with one exception: a
// program must not keep its grade by killing itself on a test that is new.
func resultOf(a attemptdb.Attempt, o judge.Outcome, failure string) attemptdb.Result {
	r := o.Report
	if failure == "" {
		return attemptdb.Result{Report: r, Version: o.Version, Stands: true, Explain: len(r.Failures()) > 0}
	}
	r.Verdict, r.Message, r.Score = tester.JudgeError, failure, tester.Score{}
	r.Tests, r.Notes = append([]tester.Result{}, r.Tests...), []string{judgeErrorNote}
	stands := a.Verdict == "" || a.Verdict == tester.JudgeError || o.Killed && worth(a) > 0
	return attemptdb.Result{Report: r, Version: o.Version, Stands: stands}
}

// storeExplanation adds to the judgement that stands, and never changes its verdict.
func (r rows) storeExplanation(ctx context.Context, a attemptdb.Attempt, found tester.Report, failure string) (stored bool, err error) {
	report, err := r.as.stored.Report(ctx, a)
	if err != nil {
		return r.as.stored.AddExplanation(ctx, a, nil) // the job must end even so, and verify reports the damage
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
	return r.as.stored.AddExplanation(ctx, a, &report)
}
