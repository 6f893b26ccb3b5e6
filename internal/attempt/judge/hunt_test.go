package judge_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/huntdb"
)

func TestAHuntFindsAFailureOrSaysWhatItNeeds(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	t.Setenv("ARCHIVE_CACHE", t.TempDir())
	runner, err := program.New(t.Context(), program.Options{})
	if err != nil {
		t.Fatal(err)
	}
	python := func(text string) huntdb.Source {
		return huntdb.Source{Name: "main.py", Data: []byte("import sys\n" + text + "\n")}
	}
	checker := python("given, answer = (float(open(name).read()) for name in sys.argv[2:4])\nsys.exit(abs(given - answer) > 0.001)")
	for name, c := range map[string]struct {
		change  func(*huntdb.Request)
		verdict tester.Verdict
		want    string // in the failing input, or the message
	}{
		"decimals":       {func(*huntdb.Request) {}, tester.NotRun, "tolerance"},
		"tolerance":      {func(r *huntdb.Request) { r.Tolerance = 1e-4 }, tester.WrongAnswer, "5\n"},
		"checker":        {func(r *huntdb.Request) { r.Checker = checker }, tester.WrongAnswer, "5\n"},
		"broken checker": {func(r *huntdb.Request) { r.Checker = python("def") }, tester.NotRun, "cannot be run"},
		"rules":          {func(r *huntdb.Request) { r.Tolerance, r.Rules = 1e-4, []byte("n\nwhere:\n 1 <= n <= 8\n n != 5") }, tester.NoFailure, ""},
		"compile error":  {func(r *huntdb.Request) { r.Program = python("def") }, tester.CompileError, "SyntaxError"},
	} {
		r := huntdb.Request{
			Program: python("n = int(input())\nprint(0 if n == 5 else n / 3)"), Reference: python("print(int(input()) / 3)"),
			Samples: []huntdb.Sample{{Input: []byte("1"), Output: []byte("0.33333")}, {Input: []byte("\ufeff8\r\n"), Output: []byte("2.66667\r\n")}},
		}
		c.change(&r)
		o, err := judge.New(runner, nil, nil).Work(t.Context(), judge.Job{Hunt: &r}, func(judge.Outcome) {})
		got := o.Report.Message
		if o.Report.Smallest != nil {
			got = o.Report.Smallest.Input
		}
		if err != nil || o.Report.Verdict != c.verdict || !strings.Contains(got, c.want) || !strings.Contains(o.Rules, "where:") {
			t.Errorf("%s: %s, %q, with the rules %q: %v", name, o.Report.Verdict, got, o.Rules, err)
		}
	}
}
