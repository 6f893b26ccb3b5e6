package attempt_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

var ada, bo = account.Actor{ID: 1}, account.Actor{ID: 2}

type fixture struct {
	*attempt.Attempts
	t    *testing.T
	db   *sqlite.DB
	held time.Time
}

func open(t *testing.T) *fixture {
	t.Parallel()
	db, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "a.db"), migrations.Files, sqlite.Options{})
	f := &fixture{t: t, db: db}
	f.must(err)
	t.Cleanup(func() { f.must(db.Close()) })
	f.Attempts = attempt.New(db, catalog.New(db, solvers.All()), func(context.Context, account.Actor, string) (time.Time, error) { return f.held, nil })
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) send(by account.Actor, verdict tester.Verdict) int64 {
	a, _, err := f.Send(f.t.Context(), by, attemptdb.Upload{Problem: "floodit", Name: "a.cpp", Source: attempttest.Source(attempttest.Report(verdict))})
	f.must(err)
	return a.ID
}

func (f *fixture) await(id int64) attemptdb.Details {
	return attempttest.Await(f.t, f.Attempts, account.Keeper, id)
}

func (f *fixture) faults() (faults []string) {
	_, err := f.Verify(f.t.Context(), func(fault string) { faults = append(faults, fault) })
	f.must(err)
	return faults
}

// inSteps returns work that tells of each job, and then waits for leave to finish it.
func inSteps() (work judge.Work, started chan judge.Job, finish chan struct{}) {
	started, finish = make(chan judge.Job, 100), make(chan struct{})
	return func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		started <- job
		select {
		case <-finish:
		case <-ctx.Done():
		}
		return attempttest.Work(ctx, job, progress)
	}, started, finish
}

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
	if d := f.await(1); d.Verdict != tester.Accepted {
		t.Errorf("a failed rejudge made it %s", d.Verdict)
	}
	if figures, _ := f.Figures(t.Context(), bo, "floodit"); figures.Attempts != 1 || figures.Tried != 1 || figures.Fastest[0].ID != 0 {
		t.Errorf("%+v", figures)
	}
	explanationsFail.Store(true)
	if d := f.await(f.send(bo, tester.TimeLimit)); d.Verdict != tester.TimeLimit || len(d.Report.Notes) != 1 {
		t.Errorf("unexplained: %+v", d.Report)
	}

	count, err := f.RejudgeAll(t.Context(), account.Keeper, attemptdb.Filter{Verdict: tester.JudgeError}, false)
	if d := f.await(2); err != nil || count != 1 || d.Verdict != tester.Accepted {
		t.Errorf("rejudged %d to %s: %v", count, d.Verdict, err)
	}
	if judgements, _ := f.Judgements(t.Context(), bo, 2); len(judgements) != 2 || len(f.faults()) > 0 {
		t.Errorf("%v, %v", judgements, f.faults())
	}
}

func TestWhoSeesWhatSecretTestsShowed(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, attempttest.Work)
	shrunk := f.await(f.send(ada, tester.WrongAnswer)).ID
	whole := attempttest.Report(tester.WrongAnswer)
	whole.Tests[1].InputBytes, whole.Smallest.InputBytes, whole.Smallest.ShrunkFromBytes, whole.Mistakes = 1025, 1025, 0, nil
	large := attempttest.Send(t, f.Attempts, ada, "floodit", whole).ID

	for _, test := range []struct {
		by   account.Actor
		id   int64
		held time.Duration
		sees bool
	}{
		{ada, shrunk, -time.Hour, true}, {ada, shrunk, time.Hour, false}, {account.Keeper, shrunk, time.Hour, true},
		{ada, large, -time.Hour, false}, {account.Keeper, large, time.Hour, true},
	} {
		f.held = time.Now().Add(test.held)
		d, err := f.Details(t.Context(), test.by, test.id)
		f.must(err)
		page, err := f.List(t.Context(), test.by, attemptdb.Filter{}, paging.Request{Limit: 2})
		f.must(err)
		if sees := strings.Contains(fmt.Sprint(d, d.Report.Smallest, page.Rows[large-test.id]), attempttest.Secret); sees != test.sees || d.Verdict != tester.WrongAnswer {
			t.Errorf("%+v: sees %+v", test, d)
		}
	}
	for _, by := range []account.Actor{bo, {}, account.Stranger} {
		listed, _ := f.List(t.Context(), by, attemptdb.Filter{}, paging.Request{Limit: 10})
		if _, err := f.Details(t.Context(), by, shrunk); errs.KindOf(err) != errs.NotFound || len(listed.Rows) > 0 {
			t.Errorf("%+v: %v, %v", by, err, listed)
		}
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
	f.must(f.db.Write(t.Context(), func(tx *sqlite.Tx) error {
		return tx.Exec(`INSERT INTO users (id, created_at, name, name_key, password, admin, disabled) VALUES (1, 0, 'ada', 'ada', '', 0, 0)`)
	}))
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
