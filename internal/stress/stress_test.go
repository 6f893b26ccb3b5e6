package stress

import (
	"bufio"
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

// TestMain lets the test binary stand in for someone's program.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "student" {
		program := studentFloodIt
		if os.Args[2] == "slitherlink" {
			program = studentSlitherlink
		}
		program(bufio.NewReader(os.Stdin), os.Stdout, os.Args[3])
		return
	}
	os.Setenv("GORACE", "atexit_sleep_ms=0") // or each run idles for a second
	os.Exit(m.Run())
}

func student(p puzzle.Problem, bug string) Test {
	return Test{Problem: p, Program: Program{[]string{os.Args[0], "student", p.Describe().Slug, bug}, time.Minute}}
}

// catch hunts and shrinks a failure that must be there.
func catch(t testing.TB, test Test, seed uint64) Failure {
	t.Helper()
	failure, _, err := test.Hunt(t.Context(), seed, 200)
	if failure == nil {
		t.Fatalf("no failure found: %v", err)
		return Failure{}
	}
	small := test.Shrink(t.Context(), *failure)
	r := puzzle.NewReader(puzzle.Input(small.Cases...))
	r.Strict = true
	if _, err := puzzle.Parse(test.Problem, r); err != nil {
		t.Errorf("the shrunk input is not legal: %v", err)
	}
	return small
}

func wantSmall(t testing.TB, f Failure, cases, side int) {
	t.Helper()
	if len(f.Cases) > cases || slices.ContainsFunc(f.Cases, func(c puzzle.Case) bool {
		return max(c.Judge().Width, c.Judge().Height) > side
	}) {
		t.Errorf("want at most %d cases and a side of %d, got:\n%s", cases, side, puzzle.Input(f.Cases...))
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
	test := student(p, bug)
	failure := catch(t, test, 1)
	wantSmall(t, failure, 2, 4)
	name, _, _ := strings.Cut(bug, "/")
	d := test.Diagnose(t.Context(), failure)
	if d == nil || !slices.ContainsFunc(d.Suspects, func(s answer.Suspect) bool { return s.Name == name }) {
		t.Fatalf("diagnosis %+v of:\n%s", d, puzzle.Input(failure.Cases...))
	}
	if len(d.Suspects) > 1 && !strings.Contains(d.Suspects[0].Evidence, "Other inputs") {
		t.Errorf("further runs left several suspects: %+v", d.Suspects)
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
			test := student(c.problem, c.bug)
			failure := catch(t, test, 1)
			wantSmall(t, failure, 1, c.side)
			if d := test.Diagnose(t.Context(), failure); d != nil && !strings.Contains(d.Suspects[0].Evidence, "the bug may be another") {
				t.Errorf("a known mistake is named with no doubt: %+v", d.Suspects)
			}
		})
	}
}

func TestCorrectProgramIsNeverAccused(t *testing.T) {
	for _, p := range solvers.All() {
		t.Run(p.Describe().Slug, func(t *testing.T) {
			t.Parallel()
			inputs := 1 + len(recipes)
			failure, passes, err := student(p, "none").Hunt(t.Context(), 1, inputs)
			if failure != nil || passes != inputs || err != nil {
				t.Errorf("%d inputs passed, then: %+v, %v", passes, failure, err)
			}
		})
	}
}

func TestStoppedShrinkingKeepsTheFailure(t *testing.T) {
	test := student(floodit.Problem{}, "highest-tie")
	failure, _, err := test.Hunt(t.Context(), 1, 1)
	if failure == nil {
		t.Fatalf("no failure found: %v", err)
	}
	ctx, stop := context.WithCancel(t.Context())
	test.Progress = stop
	kept := test.Shrink(ctx, *failure)
	if kept.Outcome != WrongAnswer || answer.Accepted(answer.Expected(kept.Cases), kept.Output) {
		t.Errorf("kept %+v", kept)
	}
}
