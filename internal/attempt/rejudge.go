package attempt

import (
	"cmp"
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// RejudgeScope is [Attempts.Rejudge] for the attempts of a problem or an assignment. It
// returns the id for [Attempts.Rejudged].
func (as *Attempts) RejudgeScope(ctx context.Context, by account.Actor, s attemptdb.Scope) (id int64, err error) {
	if !by.Admin {
		return 0, errNotAdmin
	}
	defer as.verdicts.Wake()
	return as.stored.AddRejudge(ctx, s)
}

// Rejudged returns how far a rejudge has come and, once nothing waits, whose result it changed.
func (as *Attempts) Rejudged(ctx context.Context, by account.Actor, id int64) (attemptdb.Rejudge, error) {
	if !by.Admin {
		return attemptdb.Rejudge{}, errNotAdmin
	}
	r, attempts, err := as.stored.Rejudge(ctx, id)
	if err != nil {
		return r, errs.Missing(err, "there is no rejudge %d", id)
	}
	r.Attempts = len(attempts)
	best := map[personAtProblem]attemptdb.Change{}
	for _, a := range attempts {
		if a.Now.Job.Step == attemptdb.VerdictStep {
			r.Waiting++
		} else if a.Now.RejudgeFailed || a.Now.Verdict == tester.JudgeError {
			r.Failed++
		}
		if worth(a.Before) != worth(a.Now) {
			r.Rescored = append(r.Rescored, a)
		}
		// The earliest of equal attempts counts, as it is the least late.
		key := personAtProblem{a.Now.OwnerID, a.Now.Problem}
		sofar, seen := best[key]
		if !seen || worth(a.Before) > worth(sofar.Before) {
			sofar.Before = a.Before
		}
		if !seen || worth(a.Now) > worth(sofar.Now) {
			sofar.Now = a.Now
		}
		best[key] = sofar
	}
	if r.Waiting > 0 {
		r.WaitingReason = as.waitingReason(attemptdb.VerdictStep)
		return r, nil
	}
	for _, c := range best {
		if worth(c.Before) != worth(c.Now) || c.Before.ID != c.Now.ID {
			r.Changes = append(r.Changes, c)
		}
	}
	slices.SortFunc(r.Changes, func(a, b attemptdb.Change) int {
		return cmp.Or(cmp.Compare(a.Now.Person, b.Now.Person), cmp.Compare(a.Now.Problem, b.Now.Problem))
	})
	return r, nil
}

type personAtProblem struct {
	ownerID int64
	problem string
}

// worth returns the share of a problem that an attempt earns, or its points if they have no bound.
func worth(a attemptdb.Attempt) float64 {
	switch {
	case a.Points != nil && a.MaxPoints != nil && *a.MaxPoints > 0:
		return *a.Points / *a.MaxPoints
	case a.Points != nil:
		return *a.Points
	case a.Verdict == tester.Accepted:
		return 1
	}
	return 0
}
