package attempt_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

func TestPeopleTakeTurnsAndExplanationsWait(t *testing.T) {
	f := open(t)
	work, started, finish := inSteps()
	attempttest.Start(t, f.Attempts, work)
	f.send(ada, tester.WrongAnswer)
	<-started
	for _, by := range []account.Actor{ada, ada, ada, bo, bo} {
		f.send(by, tester.Accepted)
	}
	if d, _ := f.Details(t.Context(), bo, 5); d.State != attemptdb.Pending || d.Ahead != 1 {
		t.Errorf("attempt 5 is %s, behind %d", d.State, d.Ahead)
	}
	var order []int64
	for range 4 {
		finish <- struct{}{}
		if job := <-started; job.Explain == nil {
			order = append(order, job.ID())
		}
	}
	if want := []int64{5, 2, 6, 3}; !slices.Equal(order, want) {
		t.Errorf("judged %v, want %v", order, want)
	}
	if d, _ := f.Details(t.Context(), ada, 1); d.Verdict != tester.WrongAnswer || !d.Explaining() || d.State != attemptdb.Running {
		t.Errorf("before its explanation, attempt 1 is %+v", d.Attempt)
	}
	close(finish)
	if d := f.await(1); d.Report.Smallest == nil || d.Mistake == "" || len(d.Report.Tests) != 2 {
		t.Errorf("explained as %+v", d)
	}
}

func TestAVerdictDoesNotWaitForAnExplanation(t *testing.T) {
	f := open(t)
	explaining := make(chan struct{})
	attempttest.Start(t, f.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		if job.Explain != nil {
			close(explaining)
			<-ctx.Done()
		}
		return attempttest.Work(ctx, job, progress)
	})
	f.send(ada, tester.WrongAnswer)
	<-explaining
	if d := f.await(f.send(bo, tester.Accepted)); d.Verdict != tester.Accepted {
		t.Error(d.Verdict)
	}
}

func TestAnAttemptOutlivesARestart(t *testing.T) {
	f := open(t)
	work, started, _ := inSteps()
	stop := attempttest.Start(t, f.Attempts, work)
	id := f.send(ada, tester.Accepted)
	<-started
	stop()
	if d, _ := f.Details(t.Context(), ada, id); d.State != attemptdb.Pending || !strings.Contains(d.WaitingReason, "--run-programs") {
		t.Errorf("%s: %s", d.State, d.WaitingReason)
	}
	attempttest.Start(t, f.Attempts, attempttest.Work)
	if d := f.await(id); d.Verdict != tester.Accepted {
		t.Error(d.Verdict)
	}
}

func TestOurFailuresAreRetriedAndNeverCount(t *testing.T) {
	f := open(t)
	var failures atomic.Int64
	var explanationsFail atomic.Bool
	attempttest.Start(t, f.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		if failures.Add(-1) >= 0 || job.Explain != nil && explanationsFail.Load() {
			return judge.Outcome{}, errors.New("/srv/secret is unreadable")
		}
		return attempttest.Work(ctx, job, progress)
	})
	failures.Store(2)
	if d := f.await(f.send(ada, tester.Accepted)); d.Verdict != tester.Accepted {
		t.Errorf("after two failures: %s", d.Verdict)
	}
	failures.Store(3)
	if d := f.await(f.send(bo, tester.Accepted)); d.Verdict != tester.JudgeError || !strings.Contains(d.Report.Message, "/srv/secret") {
		t.Errorf("after three: %+v", d.Report)
	}
	if d, _ := f.Details(t.Context(), bo, 2); d.Report.Message != "" {
		t.Errorf("a student sees %q", d.Report.Message)
	}
	failures.Store(3)
	f.must(f.Rejudge(t.Context(), account.Keeper, 1))
	if d := f.await(1); d.Verdict != tester.Accepted || !d.RejudgeFailed {
		t.Errorf("a failed rejudge made it %+v", d.Attempt)
	}
	if figures, _ := f.Figures(t.Context(), bo, "floodit"); figures.Attempts != 1 || figures.Tried != 1 || figures.Fastest[0].ID != 0 {
		t.Errorf("%+v", figures)
	}
	explanationsFail.Store(true)
	if d := f.await(f.send(bo, tester.TimeLimit)); d.Verdict != tester.TimeLimit || len(d.Report.Notes) != 1 {
		t.Errorf("unexplained: %+v", d.Report)
	}

	count, err := f.RejudgeAll(t.Context(), account.Keeper, attemptdb.Filter{Verdict: tester.JudgeError}, false)
	if d := f.await(2); err != nil || count != 2 || d.Verdict != tester.Accepted || f.await(1).RejudgeFailed {
		t.Errorf("rejudged %d to %s: %v", count, d.Verdict, err)
	}
	if judgements, _ := f.Judgements(t.Context(), bo, 2); len(judgements) != 2 || len(f.faults()) > 0 {
		t.Errorf("%v, %v", judgements, f.faults())
	}
}

func TestErasingAndVerifying(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, attempttest.Work)
	first, second := f.await(f.send(ada, tester.Accepted)).ID, f.await(f.send(ada, tester.Accepted)).ID
	for range 2 {
		_, err := f.Comment(t.Context(), ada, first, "Why so slow?")
		f.must(err)
	}
	if err := f.Erase(t.Context(), ada, first); errs.KindOf(err) != errs.Forbidden || f.await(first).Comments != 1 {
		t.Errorf("erased by its author: %v", err)
	}
	f.must(f.Erase(t.Context(), account.Keeper, first))
	if figures, _ := f.Figures(t.Context(), ada, "floodit"); figures.Attempts != 1 || figures.Fastest[0].ID != second || len(f.faults()) > 0 {
		t.Errorf("%+v, %v", figures, f.faults())
	}
	f.must(f.Erase(t.Context(), account.Keeper, second))
	if faults := f.faults(); len(faults) > 0 { // such as a source that is left
		t.Error(faults)
	}

	f.await(f.send(ada, tester.Accepted))
	f.must(f.db.Write(t.Context(), func(tx *sqlite.Tx) error {
		return errors.Join(tx.Exec(`UPDATE sources SET data = x'00'`), tx.Exec(`UPDATE attempts SET verdict = 'time-limit'`))
	}))
	want := []string{"source 2 does not match its hash", "attempt 3 does not match its judgement", "the totals of the attempts at floodit are wrong"}
	if faults := f.faults(); len(faults) != 3 || !strings.HasSuffix(faults[0], "its hash") || !slices.Equal(faults[1:], want[1:]) {
		t.Errorf("found %q, want %q", faults, want)
	}
}

func TestAKilledProgramIsRetriedAndDoesNotStayAccepted(t *testing.T) {
	f := open(t)
	var kills atomic.Int64
	attempttest.Start(t, f.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		if kills.Add(-1) >= 0 {
			return judge.Outcome{Killed: true}, nil
		}
		return attempttest.Work(ctx, job, progress)
	})
	kills.Store(2)
	if d := f.await(f.send(ada, tester.Accepted)); d.Verdict != tester.Accepted {
		t.Errorf("after two kills: %s", d.Verdict)
	}
	kills.Store(3)
	f.must(f.Rejudge(t.Context(), account.Keeper, 1))
	if d := f.await(1); d.Verdict != tester.JudgeError || !strings.Contains(d.Report.Message, "SIGKILL") || len(f.faults()) > 0 {
		t.Errorf("after three: %+v, %v", d.Report, f.faults())
	}
}

func TestTheFastestAreNotNamedDuringAHold(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, attempttest.Work)
	f.addUsers()
	f.await(f.send(ada, tester.Accepted))
	for _, c := range []struct {
		by   account.Actor
		held time.Duration
		want string
	}{{bo, -time.Hour, "ada"}, {bo, time.Hour, ""}, {ada, time.Hour, "ada"}, {account.Keeper, time.Hour, "ada"}} {
		f.held = time.Now().Add(c.held)
		if figures, err := f.Figures(t.Context(), c.by, "floodit"); err != nil || figures.Fastest[0].Person != c.want {
			t.Errorf("%+v: %+v, %v", c, figures, err)
		}
	}
}
