package attempt

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// Find returns an attempt to its author or an admin.
func (as *Attempts) Find(ctx context.Context, by account.Actor, id int64) (attemptdb.Attempt, error) {
	d, err := as.show(ctx, by, id, false)
	return d.Attempt, err
}

func (as *Attempts) show(ctx context.Context, by account.Actor, id int64, withReport bool) (d attemptdb.Details, err error) {
	stored, err := as.stored.Find(ctx, id)
	if err == nil {
		d, err = as.viewer(by).show(ctx, stored, withReport)
	}
	return d, missing(err, id)
}

func missing(err error, id int64) error {
	return errs.Missing(err, "there is no attempt %d that you may see", id)
}

// Details is [Attempts.Find] with the report and the progress.
func (as *Attempts) Details(ctx context.Context, by account.Actor, id int64) (d attemptdb.Details, err error) {
	d, err = as.show(ctx, by, id, true)
	if err == nil && d.State == attemptdb.Pending {
		d.Ahead, err = as.stored.Ahead(ctx, id)
	}
	if err != nil {
		return attemptdb.Details{}, err
	}
	d.WaitingReason, d.Mendable = as.waitingReason(d.Job.Step), as.mendable(d)
	return d, nil
}

// Source returns an attempt with its source, exactly as that came.
func (as *Attempts) Source(ctx context.Context, by account.Actor, id int64) (attemptdb.Attempt, []byte, error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return a, nil, err
	}
	source, err := as.stored.Source(ctx, a)
	return a, source, missing(err, id)
}

// Previous returns the id of the same person's last attempt at the same problem
// before this one, or 0.
func (as *Attempts) Previous(ctx context.Context, by account.Actor, id int64) (previous int64, err error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return 0, err
	}
	return as.stored.Previous(ctx, a)
}

// Judgements returns an attempt's judgements, oldest first.
func (as *Attempts) Judgements(ctx context.Context, by account.Actor, id int64) ([]attemptdb.Judgement, error) {
	if _, err := as.Find(ctx, by, id); err != nil {
		return nil, err
	}
	return as.stored.Judgements(ctx, id)
}

// Figures returns the figures of a problem that the actor may see.
func (as *Attempts) Figures(ctx context.Context, by account.Actor, slug string) (f attemptdb.Figures, err error) {
	problem, err := as.catalog.Find(ctx, by, slug)
	if err != nil {
		return f, err
	}
	read := as.stored.UnfrozenFigures
	if by.Admin {
		read = as.stored.Figures
	} else if sitting, err := as.stored.IsSitting(ctx, by.ID, problem.Slug); sitting || err != nil {
		return f, err // they would tell how the contest ended
	}
	if f, err = read(ctx, problem.Slug); err != nil {
		return f, err
	}
	if by.Admin {
		f.Stale, err = as.stored.CountStale(ctx, problem.Slug, problem.Version)
		return f, err
	}
	heldUntil, err := as.catalog.HeldUntil(ctx, by, problem.Slug)
	for i, fastest := range f.Fastest {
		if !mayRead(by, fastest.OwnerID) {
			if f.Fastest[i].ID = 0; !heldUntil.IsZero() {
				f.Fastest[i].Person = ""
			}
		}
	}
	return f, err
}
