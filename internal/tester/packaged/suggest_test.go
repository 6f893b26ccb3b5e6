//go:build unix

package packaged

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// suggest returns the suggestion for a source, after the work that the server does first.
func suggest(t *testing.T, files icpctest.Files, keepSecrets bool, name, text string) tester.Suggestion {
	t.Helper()
	p := loadProblem(t, files)
	built, err := p.Build(t.Context(), program.Source{Name: name, Files: []program.File{{Name: name, Data: []byte(text)}}})
	if errors.As(err, new(*program.MissingCompilerError)) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	tt := tester.Tester{Problem: p, Program: must(built, err).Plain(), Jobs: 2, KeepSecrets: keepSecrets, HuntInputs: 30}
	if keepSecrets {
		tt.ShrinkTime = time.Hour
	}
	report := explain(t, tt)
	report.Smallest.RawInput = nil // as when it has been stored
	return must(tt.Suggest(t.Context(), report, time.Hour)).Suggestion
}

const readList = "n = int(input())\na = list(map(int, input().split()))\n"

func TestSuggest(t *testing.T) {
	for name, c := range map[string]struct{ source, after string }{
		"bound.py":   {readList + "m = 0\nfor i in range(n - 1):\n    m = max(m, a[i])\nprint(m)\n", `range\(n\)`},
		"endless.py": {readList + "while n > 0:\n    n += 1\nprint(max(a))\n", `n (<|==|<=) 0|n -= 1`},
		"max.c": {"#include <stdio.h>\nint m, n, x;\nint main(void) {\n  scanf(\"%d\", &n);\n" +
			"  for (int i = 1; i < n; i++) { scanf(\"%d\", &x); if (x > m) m = x; }\n  printf(\"%d\\n\", m);\n}\n", "i <= n"},
		"Main.java": {"import java.util.*;\npublic class Main {\n  public static void main(String[] args) {\n    Scanner in = new Scanner(System.in);\n" +
			"    int n = in.nextInt(), m = 0;\n    for (int i = 1; i < n; i++) m = Math.max(m, in.nextInt());\n    System.out.println(m);\n  }\n}\n", "i <= n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := suggest(t, maximum().With(icpctest.Files{".timelimit": "1\n"}), false, name, c.source)
			if len(s.Edits) != 1 || !regexp.MustCompile(c.after).MatchString(s.Edits[0].After) ||
				s.Search.Tests != 3 || s.Search.Inputs != 30 {
				t.Error(s.Text())
			}
		})
	}
}

func TestAnEditThatPassesOnlyTheTestsIsNotOffered(t *testing.T) {
	t.Parallel()
	// Without the second exit it passes every test, since none has a list of two.
	s := suggest(t, maximum(), false, "mine.py", readList+"if len(a) == 2: exit()\nif len(a) == 3: exit()\nprint(max(a))\n")
	if len(s.Edits) > 0 || s.Search.Tried == 0 || s.Search.Tried != s.Search.Candidates {
		t.Error(s.Text())
	}
}

func TestNoEditWithoutAReference(t *testing.T) {
	t.Parallel()
	s := suggest(t, maximum().Without("submissions"), false, "mine.py", readList+"print(min(a))\n")
	if len(s.Edits) > 0 || !strings.Contains(s.Text(), "must be checked on new inputs") {
		t.Error(s.Text())
	}
}

func TestSecretTestsDoNotChooseAmongEdits(t *testing.T) {
	// Several edits mend the sample, and the likeliest of them fail the test with 311 95.
	const source = readList + "wrong = 1 < 1 + 1 and n == 3\nf = min if wrong or a[:2] == [311, 95] else max\nprint(f(a))\n"
	for keep, want := range map[bool]string{false: "A suggested edit", true: "fail a secret test"} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			if s := suggest(t, maximum(), keep, "mine.py", source); !strings.Contains(s.Text(), want) {
				t.Error(s.Text())
			}
		})
	}
}

func TestTheLastFailingInputIsTriedAgain(t *testing.T) {
	t.Parallel()
	p := loadProblem(t, maximum())
	report := explain(t, testerOf(t, p, awk(skipsLast)))
	for script, want := range map[string]tester.Verdict{skipsLast: tester.WrongAnswer, rightMax: tester.Accepted} {
		if trial := must(testerOf(t, p, awk(script)).TryAgain(t.Context(), report)); trial.Verdict != want || string(trial.Input) != report.Smallest.Input {
			t.Errorf("%s on %q, want %s on %q", trial.Verdict, trial.Input, want, report.Smallest.Input)
		}
	}
}
