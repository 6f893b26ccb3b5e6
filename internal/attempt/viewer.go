package attempt

import (
	"context"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// A viewer decides what one person may see, for the length of one request.
type viewer struct {
	from     *Attempts
	by       account.Actor
	problems map[string]viewedProblem
	unread   []int64 // nil until it is needed
}

// A viewedProblem is what decides how a problem's attempts look to one person.
type viewedProblem struct {
	version   int
	testsOpen bool
	heldUntil time.Time // zero if nothing is held back
}

func (as *Attempts) viewer(by account.Actor) *viewer {
	return &viewer{from: as, by: by, problems: map[string]viewedProblem{}}
}

func mayRead(by account.Actor, ownerID int64) bool { return by.Admin || by.ID != 0 && by.ID == ownerID }

// show turns a stored attempt into what the viewer may see. Everything that
// leaves the package passes through it. Someone else's attempt is not found, in
// the same words as one that is not there. Without withReport, it may lack its report.
func (v *viewer) show(ctx context.Context, a attemptdb.Attempt, withReport bool) (d attemptdb.Details, err error) {
	if !mayRead(v.by, a.OwnerID) {
		return d, errs.ErrNotFound
	}
	problem, err := v.problem(ctx, a.Problem)
	if err != nil {
		return d, err
	}
	if a.Comments > 0 && v.unread == nil {
		if v.unread, err = v.from.Unread(ctx, v.by); err != nil {
			return d, err
		}
	}
	a.Unread = slices.Contains(v.unread, a.ID)
	a.Outdated = a.Verdict != "" && a.Verdict != tester.JudgeError && a.Version < problem.version
	d.Attempt = a
	d.State, d.Progress = v.from.stateOf(a)
	if withReport || !v.by.Admin && a.Verdict != tester.Accepted {
		if d.Report, err = v.from.stored.Report(ctx, a); err != nil {
			return attemptdb.Details{}, err
		}
	}
	if v.by.Admin {
		return d, nil
	}

	d.HeldUntil, d.IdenticalTo = problem.heldUntil, 0
	d.Progress = attemptdb.Progress{Timing: d.Progress.Timing, Tested: d.Progress.Tested, Tests: d.Progress.Tests}
	if withReport && d.Report.Smallest != nil {
		if d.SuggestionsFrom, err = v.from.catalog.UnaidedUntil(ctx, v.by, a.Problem); err != nil {
			return attemptdb.Details{}, err
		}
	}
	d.Report = allowance{open: problem.testsOpen, held: !problem.heldUntil.IsZero(), edits: withReport && d.SuggestionsFrom.IsZero()}.report(d.Report)
	if a.Verdict != tester.Accepted {
		d.Summarize(d.Report)
		if d.Withheld = slices.ContainsFunc(d.Report.Tests, func(t tester.Result) bool { return t.Withheld }); d.Withheld {
			d.CPUMS, d.MemoryKB = 0, 0
		}
	}
	return d, nil
}

func (v *viewer) problem(ctx context.Context, slug string) (viewed viewedProblem, err error) {
	viewed, known := v.problems[slug]
	if known {
		return viewed, nil
	}
	p, err := v.from.catalog.Find(ctx, account.Keeper, slug)
	if err != nil && errs.KindOf(err) != errs.NotFound { // a later release may lack a built-in problem
		return viewed, err
	}
	settings, err := v.from.catalog.Settings(ctx, v.by, p)
	if err == nil {
		viewed.heldUntil, err = v.from.catalog.HeldUntil(ctx, v.by, slug)
	}
	if err != nil {
		return viewed, err
	}
	viewed.version, viewed.testsOpen = p.Version, settings.TestsOpen
	v.problems[slug] = viewed
	return viewed, nil
}
