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

// The sizes, in bytes, up to which a student may see a secret test, and an input that
// was shrunk from a package's secret test.
const (
	smallSecret = 1 << 10
	smallShrunk = 4 << 10
)

// A viewer decides what one person may see, for the length of one request.
type viewer struct {
	from *Attempts
	by   account.Actor
	held map[string]time.Time // by problem; zero if nothing is held back
}

func (as *Attempts) viewer(by account.Actor) viewer { return viewer{as, by, map[string]time.Time{}} }

func mayRead(by account.Actor, ownerID int64) bool { return by.Admin || by.ID != 0 && by.ID == ownerID }

// show turns a stored attempt into what the viewer may see. Everything that
// leaves the package passes through it. Someone else's attempt is not found, in
// the same words as one that is not there.
func (v viewer) show(ctx context.Context, d attemptdb.Details) (attemptdb.Details, error) {
	if !mayRead(v.by, d.OwnerID) {
		return attemptdb.Details{}, errs.ErrNotFound
	}
	d.State, d.Progress = v.from.stateOf(d.Attempt)
	if v.by.Admin {
		return d, nil
	}
	var err error
	if d.HeldUntil, err = v.heldUntil(ctx, d.Problem); err != nil {
		return attemptdb.Details{}, err
	}
	if d.Report.Verdict == tester.JudgeError {
		d.Report.Message = "" // it may name the server's files
	}
	if d.HeldUntil.IsZero() {
		d.Report = withoutLargeSecrets(d.Report, v.from.catalog.IsBuiltIn(d.Problem))
	} else {
		d.Report, d.Mistake = d.Report.WithoutSecrets(), ""
	}
	return d, nil
}

func (v viewer) heldUntil(ctx context.Context, problem string) (until time.Time, err error) {
	until, known := v.held[problem]
	if known || v.from.heldUntil == nil {
		return until, nil
	}
	if until, err = v.from.heldUntil(ctx, v.by, problem); err != nil {
		return until, err
	}
	if !until.After(v.from.now()) {
		until = time.Time{}
	}
	v.held[problem] = until
	return until, nil
}

// withoutLargeSecrets keeps a student from collecting the jury's tests and answers.
func withoutLargeSecrets(r tester.Report, builtIn bool) tester.Report {
	r.Tests = slices.Clone(r.Tests)
	for i, test := range r.Tests {
		if test.Secret && test.InputBytes > smallSecret {
			r.Tests[i].Message = ""
		}
	}
	if f := r.Smallest; f != nil && f.Secret && tooLargeToShow(*f, builtIn) {
		r = r.WithoutFailure()
		r.Notes = append(slices.Clip(r.Notes), "The failing test is secret and could not be made small, so only an admin can see it.")
	}
	return r
}

// tooLargeToShow reports whether a secret failure gives too much of its test away. What is
// shrunk from a built-in problem's test never does, and may need the largest boards.
func tooLargeToShow(f tester.Failure, builtIn bool) bool {
	if f.ShrunkFromBytes == 0 {
		return f.InputBytes > smallSecret
	}
	return !builtIn && f.InputBytes > smallShrunk
}
