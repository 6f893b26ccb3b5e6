package attempt_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
)

func TestASearchForAnEditGivesWayAndOutlivesARestart(t *testing.T) {
	f := open(t)
	stop := attempttest.Start(t, f.Attempts, attempttest.Work)
	id := attempttest.Send(t, f.Attempts, ada, "floodit", attempttest.Mendable()).ID
	stop()

	searches := make(chan struct{}, 10)
	stop = attempttest.Start(t, f.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		if job.Suggest {
			searches <- struct{}{}
			<-ctx.Done()
			return judge.Outcome{}, ctx.Err()
		}
		return attempttest.Work(ctx, job, progress)
	})
	f.must(f.Suggest(t.Context(), ada, id))
	f.must(f.Suggest(t.Context(), ada, id))
	<-searches
	if d := f.await(f.send(bo, tester.WrongAnswer)); d.Report.Smallest == nil { // it needs the one slot
		t.Errorf("no explanation: %+v", d)
	}
	<-searches
	stop()

	attempttest.Start(t, f.Attempts, attempttest.Work)
	if d := attempttest.Await(t, f.Attempts, ada, id); len(d.Report.Edits) != 1 || d.Mendable || d.Verdict != tester.WrongAnswer || d.Report.Smallest == nil {
		t.Errorf("%+v", d)
	}
	if faults := f.faults(); len(faults) > 0 {
		t.Error(faults)
	}
}

func TestWhoSeesAnEdit(t *testing.T) {
	ofSecret := attempttest.Mendable()
	ofSecret.Smallest.Origin = tester.FromSecret
	for name, c := range map[string]struct {
		report        tester.Report
		held, unaided bool
		refusal       errs.Kind
	}{
		"a failure that only a secret test shows": {ofSecret, false, false, errs.Conflict},
		"an explanation that is held back":        {attempttest.Mendable(), true, false, errs.Conflict},
		"an assignment that allows no edits":      {attempttest.Mendable(), false, true, errs.Forbidden},
	} {
		t.Run(name, func(t *testing.T) {
			f, later := open(t), map[bool]time.Time{true: time.Now().Add(time.Hour)}
			f.held, f.unaided = later[c.held], later[c.unaided]
			attempttest.Start(t, f.Attempts, attempttest.Work)
			id := attempttest.Send(t, f.Attempts, ada, "floodit", c.report).ID
			if err := f.Suggest(t.Context(), ada, id); errs.KindOf(err) != c.refusal {
				t.Errorf("the student asked: %v", err)
			}
			f.must(f.Suggest(t.Context(), account.Keeper, id))
			if admin, own := f.await(id), attempttest.Await(t, f.Attempts, ada, id); len(admin.Report.Edits) != 1 || own.Report.Edits != nil || own.Report.Search != nil {
				t.Errorf("the admin sees %+v, and the student %+v", admin.Report.Suggestion, own.Report.Suggestion)
			}
		})
	}
}

func TestASearchThatBreaksDownCanBeAskedForAgain(t *testing.T) {
	f := open(t)
	var broken atomic.Bool
	attempttest.Start(t, f.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		if broken.Load() {
			return judge.Outcome{}, errors.New("no space left")
		}
		return attempttest.Work(ctx, job, progress)
	})
	id := attempttest.Send(t, f.Attempts, ada, "floodit", attempttest.Mendable()).ID
	for _, breaks := range []bool{true, false} {
		broken.Store(breaks)
		f.must(f.Suggest(t.Context(), ada, id))
		if d := f.await(id); d.Mendable != breaks || (len(d.Report.Notes) > 0) != breaks || d.Verdict != tester.WrongAnswer {
			t.Errorf("broken: %t; %+v", breaks, d)
		}
	}
}
