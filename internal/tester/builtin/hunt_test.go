package builtin

import (
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

// studentPath is testdata/student, built. It is a program of its own because the tests
// start it thousands of times, and this binary takes ten times as long to start.
var studentPath string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "student")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	studentPath = filepath.Join(folder, "student.exe")
	if printed, err := exec.Command("go", "build", "-o", studentPath, "./testdata/student").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, printed)
	}
	m.Run()
}

func student(t testing.TB, p puzzle.Problem, bug string) tester.Tester {
	t.Helper()
	built, err := newRunner(t).Command([]string{studentPath, p.Describe().Slug, bug})
	if err != nil {
		t.Fatal(err)
	}
	return tester.Tester{Problem: New(p), Program: built, TimeLimit: time.Minute, ShrinkTime: time.Hour}
}

// catch hunts and explains a failure that must be there.
func catch(t testing.TB, test tester.Tester, p puzzle.Problem) (tester.Report, []puzzle.Case) {
	t.Helper()
	report, failure, err := test.Hunt(t.Context(), tester.Hunt{Seed: 1, Inputs: 200})
	if failure == nil {
		t.Fatalf("no failure found: %v", err)
	} else if report, err = test.ExplainTrial(t.Context(), report, *failure); err != nil {
		t.Fatal(err)
	}
	return report, parseStrictly(t, p, report.Smallest.RawInput)
}

func wantSmall(t testing.TB, cases []puzzle.Case, most, side int) {
	t.Helper()
	if len(cases) > most || longestSide(cases) > side {
		t.Errorf("want at most %d cases and a side of %d, got:\n%s", most, side, puzzle.Input(cases...))
	}
}

// knownBugs yields a student's bug for each known mistake, and some other forms.
func knownBugs(yield func(puzzle.Problem, string) bool) {
	for _, p := range solvers.All() {
		for _, m := range p.(puzzle.Diagnoser).Mistakes() {
			yield(p, m.Name)
		}
	}
	yield(slitherlink.Problem{}, "sides-swapped/crash")
	yield(slitherlink.Problem{}, "separate-loops/degrees-only")
}

func findKnownBug(t testing.TB, p puzzle.Problem, bug string) {
	t.Helper()
	report, cases := catch(t, student(t, p, bug), p)
	wantSmall(t, cases, 2, 4)
	if name, _, _ := strings.Cut(bug, "/"); len(report.Mistakes) != 1 || report.Mistakes[0].Name != name {
		t.Errorf("want the one mistake %s, got:\n%s", name, report.Explanation())
	}
}

func TestKnownMistakesAreCaughtShrunkAndNamed(t *testing.T) {
	for p, bug := range knownBugs {
		t.Run(bug, func(t *testing.T) {
			t.Parallel()
			findKnownBug(t, p, bug)
		})
	}
}

// BenchmarkKnownMistakes times the hunt, the shrinking and the diagnosis.
func BenchmarkKnownMistakes(b *testing.B) {
	for p, bug := range knownBugs {
		b.Run(bug, func(b *testing.B) {
			for b.Loop() {
				findKnownBug(b, p, bug)
			}
		})
	}
}

func TestMistakesOnNoList(t *testing.T) {
	for _, c := range []struct {
		problem puzzle.Problem
		bug     string
		side    int // the least that shows it, or a little more
	}{
		{floodit.Problem{}, "six-uncounted", 2},
		{floodit.Problem{}, "small-array", 7},
		{floodit.Problem{}, "rarest-tie", 4},
		{slitherlink.Problem{}, "last-row-unchecked", 2},
		{slitherlink.Problem{}, "short-walk", 4},
	} {
		t.Run(c.bug, func(t *testing.T) {
			t.Parallel()
			report, cases := catch(t, student(t, c.problem, c.bug), c.problem)
			wantSmall(t, cases, 1, c.side)
			if len(report.Mistakes) > 0 {
				t.Errorf("a known mistake is named:\n%s", report.Explanation())
			}
		})
	}
}

func TestCorrectProgramIsNeverAccused(t *testing.T) {
	for _, p := range solvers.All() {
		t.Run(p.Describe().Slug, func(t *testing.T) {
			t.Parallel()
			inputs := 1 + len(recipes(p))
			report, failure, err := student(t, p, "none").Hunt(t.Context(), tester.Hunt{Seed: 1, Inputs: inputs})
			if failure != nil || len(report.Tests) != inputs || report.Verdict != tester.NoFailure || err != nil {
				t.Errorf("%v after:\n%s", err, report.Text())
			}
		})
	}
}

func TestStoppedShrinkingKeepsTheFailure(t *testing.T) {
	test := student(t, floodit.Problem{}, "highest-tie")
	report, failure, err := test.Hunt(t.Context(), tester.Hunt{Seed: 1, Inputs: 1})
	if failure == nil {
		t.Fatalf("no failure found: %v", err)
	}
	ctx, stop := context.WithCancel(t.Context())
	test.OnShrink = func(int, int) { stop() }
	report, err = test.ExplainTrial(ctx, report, *failure)
	kept := report.Smallest
	if err != nil || kept.Verdict != tester.WrongAnswer || answer.Accepted([]string{kept.Expected}, kept.RawOutput) || !slices.Contains(report.Notes, tester.CutShort) {
		t.Errorf("%v, and kept %+v", err, report)
	}
	if len(report.Mistakes) > 0 {
		t.Errorf("a mistake is named without the runs that might refute it: %+v", report.Mistakes)
	}
}

func TestShrinkingDoesNotDependOnJobs(t *testing.T) {
	test := student(t, floodit.Problem{}, "rarest-tie")
	alone, _ := catch(t, test, floodit.Problem{})
	test.Jobs = 3
	if together, _ := catch(t, test, floodit.Problem{}); together.Smallest.Input != alone.Smallest.Input {
		t.Errorf("one job gives:\n%sand three:\n%s", alone.Smallest.Input, together.Smallest.Input)
	}
}
