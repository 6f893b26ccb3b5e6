//go:build unix

package tester

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester/compare"
)

func judgeAndExplain(t *testing.T, tester Tester) Report {
	t.Helper()
	report, err := tester.Judge(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	// The server explains a report that it has stored.
	if report, err = tester.Explain(t.Context(), throughJSON(t, report)); err != nil {
		t.Fatal(err)
	}
	if text := throughJSON(t, report).Text(); text != report.Text() {
		t.Errorf("the report reads:\n%s\nbut after JSON:\n%s", report.Text(), text)
	}
	return report
}

func throughJSON(t *testing.T, r Report) (back Report) {
	t.Helper()
	text, err := json.Marshal(r)
	if err == nil {
		err = json.Unmarshal(text, &back)
	}
	if err != nil {
		t.Fatal(err)
	}
	return back
}

func kinds(r Report) (kinds []string) {
	for _, cause := range r.Causes {
		kinds = append(kinds, cause.Kind)
	}
	return kinds
}

func groups(r Report) string {
	var all []string
	for _, group := range r.Groups {
		all = append(all, group.Name+" "+string(group.Verdict))
	}
	return strings.Join(all, ", ")
}

func TestStopEarlyRunsNothingAfterAFailure(t *testing.T) {
	for _, jobs := range []int{1, 4} {
		tester := shell(t, "tr b x")
		tester.StopEarly, tester.Jobs = true, jobs
		tester.Tests = []Test{echoTest("1", "a", "easy"), echoTest("2", "b", "medium"), echoTest("3", "c", "easy"), echoTest("4", "b", "hard")}
		if r := judgeAndExplain(t, tester); r.Verdict != WrongAnswer || r.Skipped != 2 || groups(r) != "easy not-run, medium wrong-answer, hard not-run" {
			t.Errorf("%d jobs:\n%s", jobs, r.Text())
		}
	}
}

func TestATimeOutSkipsOnlyItsOwnGroups(t *testing.T) {
	for _, jobs := range []int{1, 4} {
		tester := shell(t, `read word; case $word in spin) while :; do :; done;; wrong) echo no;; *) echo $word;; esac`)
		tester.TimeLimit, tester.Jobs = 100*time.Millisecond, jobs
		tester.Tests = []Test{
			echoTest("1", "a", "easy", "hard"), echoTest("2", "spin", "hard"), echoTest("3", "b", "hard"),
			echoTest("4", "wrong", "hard", "medium"), echoTest("5", "c", "medium"), echoTest("6", "d", "easy"),
		}
		r := judgeAndExplain(t, tester)
		if got := fmt.Sprintf("%s %s %d %d %v", r.Verdict, groups(r), len(r.Tests), r.Skipped, kinds(r)); got != "time-limit easy accepted, hard time-limit, medium wrong-answer 5 1 []" {
			t.Errorf("%d jobs: %s", jobs, got)
		}
		tester.EveryTest = true
		if r, err := tester.Judge(t.Context()); len(r.Tests) != 6 || err != nil {
			t.Errorf("%v after:\n%s", err, r.Text())
		}
	}
}

func TestCauses(t *testing.T) {
	for script, want := range map[string][]string{
		"echo 0":              {"same-output"},
		"true":                {"same-output"},
		"while :; do :; done": {"always-slow"},
		"tr 2 0":              nil,
		"tr 1-2 0":            nil, // only the last test shows that it reads its input
	} {
		tester := shell(t, script)
		tester.TimeLimit = 100 * time.Millisecond
		tester.Tests = []Test{echoTest("a", "1\n"), echoTest("b", "2\n"), echoTest("c", "3\n")}
		if r := judgeAndExplain(t, tester); !slices.Equal(kinds(r), want) {
			t.Errorf("%s:\n%s", script, r.Text())
		}
	}
}

func TestAFailureThatDoesNotComeBackIsNotExplained(t *testing.T) {
	tester := shell(t, `if mkdir "$1/once"; then echo no; else cat; fi`, t.TempDir())
	tester.Tests = []Test{echoTest("a", "1\n")}
	if r := judgeAndExplain(t, tester); r.Verdict != WrongAnswer || r.Smallest != nil || !strings.Contains(strings.Join(r.Notes, ""), "did not come back") {
		t.Errorf("got %+v", r)
	}
}

type brokenValidator struct{ echo }

func (brokenValidator) Run(context.Context, *program.Program, Test, program.Limits) (Trial, error) {
	return Trial{Check: Check{Verdict: JudgeError, Message: "The validator crashed."}}, nil
}

func TestJudgeErrorBlamesTheProblem(t *testing.T) {
	tester := shell(t, "cat")
	tester.Problem, tester.Tests = brokenValidator{}, []Test{echoTest("a", "1\n")}
	if r := judgeAndExplain(t, tester); r.Verdict != JudgeError || r.Smallest != nil || !strings.Contains(r.Text(), "no fault of the program. The validator crashed.") {
		t.Errorf("got:\n%s", r.Text())
	}
}

func TestTextIsShortAndSafeForATerminal(t *testing.T) {
	tester := shell(t, `printf '\033[2J\377'; printf '\033[2J' >&2`)
	tester.Tests = []Test{echoTest("a", strings.Repeat("1\n", 1<<18))}
	r := judgeAndExplain(t, tester)
	if text := r.Text(); strings.Contains(text, "\033") || len(text) > 4<<10 || len(r.Smallest.RawInput) != 2<<18 {
		t.Errorf("got %q", text)
	}
}

func TestCompare(t *testing.T) {
	for output, want := range map[string]string{
		"VALID\n1 2\n":        "accepted",
		"VALID \r\n1 2\r\n\n": "accepted",
		"Valid\n1 2\n":        "accepted Only a lenient judge would accept this output: its letter case",
		"VALID 1 2":           "accepted Only a lenient judge would accept this output: its line breaks",
		"\uFEFFVALID\n1 2\n":  "wrong-answer",
		"VALID\n1\u00A02\n":   "wrong-answer",
	} {
		check := Compare([]byte("VALID\n1 2\n"), []byte(output), compare.Options{})
		if got := strings.TrimSpace(fmt.Sprint(check.Verdict, " ", check.Note)); !strings.HasPrefix(got, want) || check.Note != "" && want == "accepted" {
			t.Errorf("%q: %s", output, got)
		}
	}
}

func TestATimeOutOnTheSampleStaysPublic(t *testing.T) {
	tester := shell(t, "while :; do :; done")
	tester.TimeLimit = 50 * time.Millisecond
	secret := echoTest("secret", "1\n")
	secret.Secret = true
	tester.Tests = []Test{echoTest("sample", "a longer input\n"), secret}
	if r := judgeAndExplain(t, tester); r.Smallest == nil || r.Smallest.Secret || r.Smallest.Test != "sample" || !slices.Equal(kinds(r), []string{"always-slow"}) {
		t.Errorf("a student sees:\n%s", r.Text())
	}
}
