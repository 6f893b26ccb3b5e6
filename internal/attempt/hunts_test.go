package attempt_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/huntdb"
	"github.com/contestarchive/contest-archive/store/paging"
)

func (f *fixture) hunt(by account.Actor) int64 {
	f.t.Helper()
	id, err := f.Hunts.Send(f.t.Context(), by, attempttest.Hunt(tester.WrongAnswer))
	f.must(err)
	return id
}

func TestAHuntIsItsSendersAlone(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, attempttest.Work)
	ctx, coach, id := t.Context(), f.addUsers(), f.hunt(ada)
	if d := attempttest.AwaitHunt(t, f.Hunts, ada, id); d.Report.Smallest == nil || d.Rules != attempttest.Rules {
		t.Errorf("%+v", d)
	}
	for _, other := range []account.Actor{bo, coach, {}} {
		_, detailsErr := f.Hunts.Details(ctx, other, id)
		_, requestErr := f.Hunts.Request(ctx, other, id)
		for _, err := range []error{detailsErr, requestErr, f.Hunts.Erase(ctx, other, id)} {
			if errs.KindOf(err) != errs.NotFound {
				t.Errorf("%+v: %v", other, err)
			}
		}
		if page, err := f.Hunts.List(ctx, other, paging.Request{Limit: 5}); err != nil || len(page.Rows) > 0 {
			t.Errorf("%+v lists %v: %v", other, page.Rows, err)
		}
	}
	f.must(f.Hunts.Erase(ctx, ada, id))
	if _, err := f.Hunts.Request(ctx, ada, id); errs.KindOf(err) != errs.NotFound {
		t.Errorf("after erasing: %v", err)
	}
}

func TestHuntsOutliveARestart(t *testing.T) {
	f := open(t)
	work, started, _ := inSteps()
	stop := attempttest.Start(t, f.Attempts, work)
	for range 3 {
		f.hunt(ada)
	}
	last := f.hunt(bo)
	if _, err := f.Hunts.Send(t.Context(), ada, attempttest.Hunt(tester.WrongAnswer)); errs.KindOf(err) != errs.Busy {
		t.Errorf("a fourth hunt: %v", err)
	}
	<-started
	stop()

	work, started, finish := inSteps()
	close(finish)
	attempttest.Start(t, f.Attempts, work)
	attempttest.AwaitHunt(t, f.Hunts, bo, last)
	var order []int64
	for len(started) > 0 {
		order = append(order, -(<-started).ID())
	}
	if !slices.Equal(order, []int64{1, 2, 3, 4}) {
		t.Errorf("they ran in the order %v", order)
	}
}

func TestAHuntGivesWayToAVerdictThatWaits(t *testing.T) {
	f := open(t)
	hunting, stopped := make(chan struct{}), make(chan struct{})
	var first atomic.Bool
	attempttest.Start(t, f.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		if job.Hunt == nil {
			<-stopped
		} else if !first.Swap(true) {
			close(hunting)
			<-ctx.Done()
			close(stopped)
		}
		return attempttest.Work(ctx, job, progress)
	})
	id := f.hunt(ada)
	<-hunting
	f.send(bo, tester.Accepted)
	f.await(f.send(bo, tester.Accepted))
	if d := attempttest.AwaitHunt(t, f.Hunts, ada, id); d.Verdict != tester.WrongAnswer || d.Failures > 0 {
		t.Errorf("%+v", d)
	}
}

func TestErasingAHuntStopsIt(t *testing.T) {
	f := open(t)
	work, started, _ := inSteps()
	attempttest.Start(t, f.Attempts, work)
	first := f.hunt(ada)
	<-started
	second := f.hunt(ada)
	f.must(f.Hunts.Erase(t.Context(), ada, first))
	if job := <-started; job.ID() != -second {
		t.Errorf("the job %d started", job.ID())
	}
}

func TestAHuntThatKeepsFailingIsGivenUp(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, func(context.Context, judge.Job, func(judge.Outcome)) (judge.Outcome, error) {
		return judge.Outcome{}, errors.New("/srv/secret is full")
	})
	if d := attempttest.AwaitHunt(t, f.Hunts, ada, f.hunt(ada)); d.Verdict != tester.JudgeError || strings.Contains(d.Report.Message, "/srv") {
		t.Errorf("%+v", d)
	}
}

func TestWhatAHuntIsRefusedFor(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, attempttest.Work)
	for want, change := range map[string]func(*huntdb.Request){
		"the reference is missing":      func(r *huntdb.Request) { r.Reference.Data = []byte(" \n") },
		"your program: this server has": func(r *huntdb.Request) { r.Program.Name = "a.rs" },
		"give a sample":                 func(r *huntdb.Request) { r.Samples = []huntdb.Sample{{}} },
		"sample 1 needs both":           func(r *huntdb.Request) { r.Samples[0].Output = nil },
		"at most 10 samples":            func(r *huntdb.Request) { r.Samples = slices.Repeat(r.Samples, 11) },
		"line 3, column 8":              func(r *huntdb.Request) { r.Rules = []byte("n\nwhere:\n  n <= k") },
		"not both":                      func(r *huntdb.Request) { r.Checker, r.Tolerance = r.Reference, 1e-6 },
		"512 KiB in all":                func(r *huntdb.Request) { r.Samples[0].Input = make([]byte, attempt.MaxHuntSize) },
	} {
		r := attempttest.Hunt(tester.WrongAnswer)
		change(&r)
		if _, err := f.Hunts.Send(t.Context(), ada, r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
