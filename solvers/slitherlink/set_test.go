package slitherlink_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

func TestSetMakesOneSolution(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		seed, width, height := rapid.Uint64().Draw(t, "seed"), rapid.IntRange(3, 7).Draw(t, "width"), rapid.IntRange(3, 7).Draw(t, "height")
		c, grade, err := slitherlink.Problem{}.Set(context.Background(), seed, width, height)
		if err != nil {
			t.Fatal(err)
		}
		s := sheetOfCase(c)
		if len(s) != 2*height+1 || len(s[0]) != 2*width+1 || s.points("-|4") != nil {
			t.Fatalf("not a blank contest board of that size:\n%v", s)
		}
		if searchSheet(t, s, puzzle.SearchOptions{}).Count != puzzle.One || width*height <= 12 && len(s.solutions()) != 1 {
			t.Fatalf("not one solution:\n%v", s)
		}
		if again, _, _ := (slitherlink.Problem{}).Set(context.Background(), seed, width, height); again.String() != c.String() {
			t.Fatalf("the same seed gave\n%v\nand\n%v", c, again)
		}
		if needs := gradeOfSteps(t, s.board().Deduce(context.Background())); grade.Name != needs {
			t.Fatalf("graded %s, but its steps are %s:\n%v", grade.Name, needs, s)
		}
	})
}

// gradeOfSteps reads the grade from the words that a person would be shown.
func gradeOfSteps(t *rapid.T, steps []puzzle.Deduction) string {
	grade := "easy"
	for _, d := range steps {
		switch {
		case strings.Contains(d.Reason, "every possibility") || strings.Contains(d.Reason, "a choice"):
			t.Fatalf("a step needs a search: %s", d.Reason)
		case strings.Contains(d.Reason, "steps would be forced"):
			grade = "hard"
		case grade == "easy" && (strings.HasPrefix(d.Reason, "Suppose") || strings.HasPrefix(d.Reason, "A walk")):
			grade = "medium"
		}
	}
	return grade
}

func TestSetGivesEachGrade(t *testing.T) {
	for seed, want := range map[uint64]string{1: "easy", 2: "medium", 3: "hard"} {
		if _, grade, err := (slitherlink.Problem{}).Set(t.Context(), seed, 10, 10); err != nil || grade.Name != want {
			t.Errorf("seed %d: grade %q, error %v; want %q", seed, grade.Name, err, want)
		}
	}
}

func TestSetNarrowBoards(t *testing.T) {
	for seed := range uint64(6) {
		for _, size := range [][2]int{{3, 30}, {30, 3}} {
			c, _, err := slitherlink.Problem{}.Set(t.Context(), seed, size[0], size[1])
			if err != nil || searchSheet(t, sheetOfCase(c), puzzle.SearchOptions{}).Count != puzzle.One {
				t.Errorf("seed %d, size %v: not one solution, error %v", seed, size, err)
			}
		}
	}
}

func TestSetRefuses(t *testing.T) {
	for _, size := range [][2]int{{2, 10}, {10, 31}, {0, 0}, {-5, 5}} {
		if _, _, err := (slitherlink.Problem{}).Set(t.Context(), 1, size[0], size[1]); err == nil || !strings.Contains(err.Error(), "3 to 30") {
			t.Errorf("size %v: error %v", size, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := (slitherlink.Problem{}).Set(ctx, 1, 10, 10); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: error %v", err)
	}
}

// BenchmarkSet makes puzzles. The target is a second at 10 × 10.
func BenchmarkSet(b *testing.B) {
	for _, side := range []int{10, 20, 30} {
		for n, aim := range []string{"easy", "medium", "hard"} {
			b.Run(fmt.Sprintf("%dx%d/%s", side, side, aim), func(b *testing.B) {
				for seed := uint64(n + 1); b.Loop(); seed += 3 {
					if _, _, err := (slitherlink.Problem{}).Set(b.Context(), seed, side, side); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
