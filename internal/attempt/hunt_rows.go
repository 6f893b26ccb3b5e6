package attempt

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/huntdb"
)

// huntRows are the [jobs] of hunts.
type huntRows struct {
	stored *huntdb.Hunts
	*Judging
}

// huntTicket negates the id, since hunts share a queue with attempts.
func huntTicket(h huntdb.Hunt) queue.Ticket { return queue.NewTicket(-h.ID, h.Try) }

func (r huntRows) Next(ctx context.Context, except []int64, limit int) (next []judge.Job, err error) {
	pending, err := r.stored.Pending(ctx)
	for i := 0; err == nil && i < len(pending) && len(next) < limit; i++ {
		t := huntTicket(pending[i])
		if slices.Contains(except, t.ID()) {
			continue
		}
		if job, unreadable := r.Job(ctx, t); unreadable != nil { // it must not hold up those behind it
			_, err = r.Store(ctx, queue.Result[judge.Outcome]{Ticket: t, Failure: unreadable.Error()})
		} else {
			next, err = append(next, job), r.stored.MarkRunning(ctx, pending[i].ID)
		}
	}
	return next, err
}

// pending returns a ticket's hunt, or errs.ErrNotFound if that try is over.
func (r huntRows) pending(ctx context.Context, t queue.Ticket) (huntdb.Hunt, error) {
	h, err := r.stored.Find(ctx, -t.ID())
	if err == nil && (h.Verdict != "" || h.Try != t.Try()) {
		err = errs.ErrNotFound
	}
	return h, err
}

func (r huntRows) Job(ctx context.Context, t queue.Ticket) (judge.Job, error) {
	h, err := r.pending(ctx, t)
	if err != nil {
		return judge.Job{}, err
	}
	request, err := r.stored.Request(ctx, h.ID)
	return judge.Job{Ticket: t, Hunt: &request}, err
}

func (r huntRows) Tries(ctx context.Context, _ []int64) (map[int64]int64, error) {
	pending, err := r.stored.Pending(ctx)
	tries := map[int64]int64{}
	for _, h := range pending {
		tries[huntTicket(h).ID()] = h.Try
	}
	return tries, err
}

func (r huntRows) Store(ctx context.Context, result queue.Result[judge.Outcome]) (stored bool, err error) {
	h, err := r.pending(ctx, result.Ticket)
	if errors.Is(err, errs.ErrNotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	found := huntdb.Result{Report: result.Finding.Report, Rules: result.Finding.Rules}
	if result.Failure == "" && found.Report.Verdict != "" {
		return r.stored.Finish(ctx, h, found)
	}
	r.Log.WarnContext(ctx, "a hunt failed", "hunt", h.ID, "reason", cmp.Or(result.Failure, "the judge gave no verdict"))
	if failures := h.Failures + 1; failures < mostTries {
		return r.stored.Retry(ctx, h, failures, r.RetryAfter*time.Duration(failures*failures))
	}
	found.Report = tester.Report{Verdict: tester.JudgeError, Message: "the server could not finish this hunt; its log has the cause"}
	return r.stored.Finish(ctx, h, found)
}

func (r huntRows) running(ctx context.Context) (tickets []queue.Ticket, err error) {
	started, err := r.stored.Running(ctx)
	for _, h := range started {
		tickets = append(tickets, huntTicket(h))
	}
	return tickets, err
}

func (r huntRows) interrupt(ctx context.Context) error {
	started, err := r.stored.Running(ctx)
	for i := 0; err == nil && i < len(started); i++ {
		_, err = r.stored.Retry(ctx, started[i], started[i].Failures, 0)
	}
	return err
}

func (r huntRows) markStopped(ctx context.Context) error { return r.stored.MarkStopped(ctx) }
