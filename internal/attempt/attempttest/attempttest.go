// Package attempttest gives tests judged attempts without a compiler or a sandbox.
// A program's source is simply the report that it is to get.
package attempttest

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/edit"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/huntdb"
)

// Secret is in every text that [Report] draws from a secret test, and Explained in
// every text of its explanation.
const (
	Secret    = "SECRET-TEXT"
	Explained = "EXPLAINED-TEXT"
)

// Report returns a report on a sample and a secret test. If the verdict is a
// failure, the secret test has it, and it is explained on another input.
func Report(verdict tester.Verdict) tester.Report {
	r := tester.Report{Verdict: verdict, Tests: []tester.Result{
		{Name: "sample", Verdict: tester.Accepted, CPUMS: 1, MemoryKB: 1024, InputBytes: 10},
		{Name: "secret/01", Secret: true, Verdict: verdict, CPUMS: 7, MemoryKB: 2048, InputBytes: 100},
	}}
	if verdict != tester.Accepted {
		r.Tests[1].Message = Secret
		r.Smallest = &tester.Failure{
			Origin: tester.FromGenerator, Verdict: verdict, InputBytes: len(Explained),
			Message: Explained, Input: Explained, Expected: Explained, Given: Explained, Stderr: Explained,
		}
		r.Mistakes = []answer.Suspect{{Mistake: answer.Mistake{Name: Explained, Habit: Explained}}}
	}
	return r
}

// Mendable returns the report on a wrong answer for which an edit is found, if one is asked for.
func Mendable() tester.Report {
	r := Report(tester.WrongAnswer)
	r.Edits = []edit.Change{{Line: 7, Before: "    for (int i = 1; i < n; i++) {", After: "    for (int i = 1; i <= n; i++) {"}}
	r.Search = &tester.EditSearch{Tried: 3, Candidates: 90, Tests: 2, Inputs: 1000}
	return r
}

// Source returns a source to which [Work] gives a report. It spells the report in
// base 64, so that a page that shows the source does not show [Secret].
func Source(r tester.Report) []byte {
	text, _ := json.Marshal(r) // plain data
	source, _ := json.Marshal(text)
	return source
}

// Rules are what [Work] learns in a hunt.
const Rules = "n\nwhere:\n  maybe 2 <= n <= 7\n"

// Work judges a [Source], or hunts with it.
func Work(_ context.Context, job judge.Job, _ func(judge.Outcome)) (judge.Outcome, error) {
	o := judge.Outcome{Version: job.Version}
	if job.Hunt != nil {
		job.Source, job.Explain, o.Rules = job.Hunt.Program.Data, &o.Report, cmp.Or(string(job.Hunt.Rules), Rules)
	}
	var text []byte
	err := json.Unmarshal(job.Source, &text)
	if err == nil {
		err = json.Unmarshal(text, &o.Report)
	}
	if job.Explain == nil {
		o.Report.Smallest, o.Report.Mistakes, o.Report.Causes = nil, nil, nil
	}
	if !job.Suggest {
		o.Report.Suggestion = tester.Suggestion{}
	}
	return o, err
}

// Start judges attempts in C++ and Python with work, such as [Work], one at a
// time, until the test ends or stop is called.
func Start(t testing.TB, as *attempt.Attempts, work judge.Work) (stop func()) {
	verdicts, explanations := judge.Kinds(work)
	stop = as.Start(context.WithoutCancel(t.Context()), attempt.Judging{
		Verdicts: queue.NewPool(verdicts, 1), Explanations: queue.NewPool(explanations, 1),
		Languages: []program.Language{
			{ID: "cpp", Name: "C++", Extensions: []string{".cpp", ".cc"}, Installed: true},
			{ID: "python", Name: "Python", Extensions: []string{".py"}, Installed: true},
			{ID: "rust", Name: "Rust", Extensions: []string{".rs"}},
		},
		Log: slog.New(slog.DiscardHandler),
	})
	t.Cleanup(stop)
	return stop
}

// Send sends an attempt that gets a report from [Work], and waits until it is done.
func Send(t testing.TB, as *attempt.Attempts, by account.Actor, problem string, r tester.Report) attemptdb.Details {
	t.Helper()
	a, _, err := as.Send(t.Context(), by, attemptdb.Upload{Problem: problem, Name: "main.cpp", Source: Source(r)})
	if err != nil {
		t.Fatal(err)
	}
	return Await(t, as, by, a.ID)
}

// Await waits until an attempt is done.
func Await(t testing.TB, as *attempt.Attempts, by account.Actor, id int64) attemptdb.Details {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); ; time.Sleep(2 * time.Millisecond) {
		d, err := as.Details(t.Context(), by, id)
		if err != nil || time.Now().After(deadline) {
			t.Fatalf("attempt %d is %s: %v", id, d.State, err)
		}
		if d.State == attemptdb.Done {
			return d
		}
	}
}

// Hunt returns a request to which [Work] gives a [Report].
func Hunt(verdict tester.Verdict) huntdb.Request {
	return huntdb.Request{
		Program:   huntdb.Source{Name: "mine.cpp", Data: Source(Report(verdict))},
		Reference: huntdb.Source{Name: "brute.py", Data: []byte("print(input())\n")},
		Samples:   []huntdb.Sample{{Input: []byte("7\n"), Output: []byte("7\n")}},
	}
}

// AwaitHunt waits until a hunt is done.
func AwaitHunt(t testing.TB, hs *attempt.Hunts, by account.Actor, id int64) huntdb.Details {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); ; time.Sleep(2 * time.Millisecond) {
		d, err := hs.Details(t.Context(), by, id)
		if err != nil || time.Now().After(deadline) {
			t.Fatalf("hunt %d is %s: %v", id, d.State, err)
		}
		if d.State == attemptdb.Done {
			return d
		}
	}
}
