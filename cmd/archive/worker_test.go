package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// guessingGame is interactive, gives points, and states no time limit. The judge says "no" until it hears its number.
var guessingGame = icpctest.Files{
	"problem.yaml":                  "name: Guess\ntype: scoring\nvalidation: custom interactive\n",
	"data/testdata.yaml":            "on_reject: continue\ngrader_flags: ignore_sample\n",
	"data/secret/testdata.yaml":     "on_reject: continue\naccept_score: 50\ngrader_flags: accept_if_any_accepted\n",
	"data/sample/1.interaction":     ">1\n<yes\n",
	"data/secret/1.in":              "1\n",
	"data/secret/1.ans":             "\n",
	"data/secret/2.in":              "2\n",
	"data/secret/2.ans":             "\n",
	"submissions/accepted/guess.py": "print(1, flush=True)\nif input() == 'no':\n    print(2, flush=True)\n    input()\n",
	"output_validators/judge/judge.py": `import sys
number = open(sys.argv[1]).read()
for guess in sys.stdin:
    if not guess.strip().isdigit():
        break
    print("yes" if guess == number else "no", flush=True)
    if guess == number:
        sys.exit(42)
sys.exit(43)
`,
}

func TestAWorkerDerivesTheTimeLimitAndJudgesAnExchange(t *testing.T) {
	t.Parallel()
	r := newRig(t, "python3")
	runOnArchive(t, r.db, "problem", "add", guessingGame.Dir(t, "guess"))
	r.broker()
	r.serve("--nats", r.brokerURL())
	r.worker()
	a := r.await(r.send("guess", "a.py", "print(1, flush=True)\nif input() == 'no':\n    print('what?', flush=True)\n"), isDone)
	report := a.WholeReport()
	if a.Points == nil || *a.Points != 50 || !strings.Contains(report.TimeLimitOrigin, "slowest accepted program") || !strings.Contains(report.Text(), "what?    <- the first bad line") {
		t.Errorf("%+v\n%s", a, report.Text())
	}
	page := r.get("/problems/guess", "")
	for _, want := range []string{fmt.Sprintf("<b>%d s</b>", report.TimeLimitMS/1000), "slowest accepted program", "Sample interaction", ">yes</samp>"} {
		if !strings.Contains(page, want) {
			t.Errorf("the problem's page lacks %q", want)
		}
	}
}

func TestTheServerStopsAtTheFirstFailure(t *testing.T) {
	t.Parallel()
	r := newRig(t, "python3")
	files := icpctest.Sum().Without("submissions")
	for i := range 48 {
		files[fmt.Sprintf("data/secret/%d.in", i)], files[fmt.Sprintf("data/secret/%d.ans", i)] = fmt.Sprintln(i, 0), fmt.Sprintln(i)
	}
	runOnArchive(t, r.db, "problem", "add", files.Dir(t, "sum"))
	r.serve()
	if a := r.await(r.send("sum", "a.py", "print(-1)"), hasVerdict); a.Verdict != tester.WrongAnswer || len(a.Tests) != 1 || a.Skipped != 49 {
		t.Error(a.WholeReport().Text())
	}
}
