package attempt_test

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

func TestWorkThatKillsTheServerIsGivenUp(t *testing.T) {
	f := open(t)
	work, started, _ := inSteps()
	for start := range 3 {
		stop := attempttest.Start(t, f.Attempts, work)
		if start == 0 {
			f.send(ada, tester.Accepted)
		}
		<-started
		// A kill leaves the row as it is while the job runs.
		var running bool
		f.must(f.db.Get(t.Context(), `SELECT running FROM attempt_jobs`, nil, &running))
		stop()
		f.exec(fmt.Sprint(`UPDATE attempt_jobs SET running = `, running))
	}
	attempttest.Start(t, f.Attempts, work)
	if d := f.await(1); d.Verdict != tester.JudgeError || !strings.Contains(d.Report.Message, "server died") || len(started) > 0 {
		t.Errorf("%+v", d)
	}
}

func TestStoppingTheServerCostsNoTry(t *testing.T) {
	f := open(t)
	work, started, _ := inSteps()
	for start := range 3 {
		stop := attempttest.Start(t, f.Attempts, work)
		if start == 0 {
			f.send(ada, tester.Accepted)
		}
		<-started
		stop()
	}
	attempttest.Start(t, f.Attempts, attempttest.Work)
	if d := f.await(1); d.Verdict != tester.Accepted {
		t.Error(d.Verdict)
	}
}

func TestARunningExplanationGivesWayToAVerdictThatWaits(t *testing.T) {
	f := open(t)
	explaining, stopped := make(chan struct{}), make(chan struct{})
	var first atomic.Bool
	attempttest.Start(t, f.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		if job.Explain != nil && !first.Swap(true) {
			close(explaining)
			<-ctx.Done()
			close(stopped)
		} else if job.ID() > 1 {
			<-stopped
		}
		return attempttest.Work(ctx, job, progress)
	})
	f.send(ada, tester.WrongAnswer)
	<-explaining
	f.send(bo, tester.Accepted)
	f.await(f.send(bo, tester.Accepted))
	if d := f.await(1); d.Report.Smallest == nil {
		t.Errorf("it was not explained later: %+v", d)
	}
}

func TestJudgesThatRaceUseOneTimeLimit(t *testing.T) {
	f := open(t)
	f.addSum(icpctest.Sum().Without(".timelimit"))
	var deriving sync.WaitGroup
	deriving.Add(2)
	verdicts, explanations := judge.Kinds(func(_ context.Context, job judge.Job, _ func(judge.Outcome)) (judge.Outcome, error) {
		if job.TimeLimit.Time > 0 {
			return judge.Outcome{Version: job.Version, Report: tester.Report{Verdict: tester.Accepted, TimeLimitMS: job.TimeLimit.Time.Milliseconds()}}, nil
		}
		deriving.Done()
		deriving.Wait()
		return judge.Outcome{Version: job.Version, TimeLimit: problemdb.TimeLimit{Time: time.Duration(2+job.ID()) * time.Second, Basis: "timed"}}, nil
	})
	t.Cleanup(f.Start(context.WithoutCancel(t.Context()), attempt.Judging{
		Verdicts: queue.NewPool(verdicts, 2), Explanations: queue.NewPool(explanations, 1), Log: slog.New(slog.DiscardHandler),
		Languages: []program.Language{{Name: "C++", Extensions: []string{".cpp"}, Installed: true}},
	}))
	for _, by := range []account.Actor{ada, bo} {
		_, _, err := f.Send(t.Context(), by, attemptdb.Upload{Problem: "sum", Name: "a.cpp", Source: []byte("int main() {}")})
		f.must(err)
	}
	first, second := f.await(1).Report.TimeLimitMS, f.await(2).Report.TimeLimitMS
	if p, err := f.catalog.Find(t.Context(), ada, "sum"); first < 3000 || first != second || p.TimeLimit.Milliseconds() != first {
		t.Errorf("%d ms and %d ms, and the problem has %v: %v", first, second, p.TimeLimit, err)
	}
}
