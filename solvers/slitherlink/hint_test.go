package slitherlink_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// fitting returns the solutions that have all the lines and none of the crosses.
func fitting(solutions []sheet, lines, crosses []puzzle.Place) []sheet {
	return slices.DeleteFunc(slices.Clone(solutions), func(s sheet) bool {
		return slices.ContainsFunc(lines, func(p puzzle.Place) bool { return !s.drawn(pointOf(p)) }) ||
			slices.ContainsFunc(crosses, func(p puzzle.Place) bool { return s.drawn(pointOf(p)) })
	})
}

// follow adds deductions to an attempt. Each must mark only new segments, and
// lose none of the solutions unless it says that it is a choice.
func follow(t rapid.TB, sofar *puzzle.Attempt, solutions []sheet, steps []puzzle.Deduction) {
	t.Helper()
	solutions = fitting(solutions, sofar.Lines, sofar.Crosses)
	for _, d := range steps {
		for _, p := range slices.Concat(d.Lines, d.Crosses) {
			if slices.Contains(sofar.Lines, p) || slices.Contains(sofar.Crosses, p) {
				t.Fatalf("%v is marked again: %+v", p, d)
			}
		}
		left := fitting(solutions, d.Lines, d.Crosses)
		if len(left) == 0 || (len(left) < len(solutions)) != strings.Contains(d.Reason, "a choice") {
			t.Fatalf("%d of %d solutions are left by %+v", len(left), len(solutions), d)
		}
		solutions, sofar.Lines, sofar.Crosses = left, append(sofar.Lines, d.Lines...), append(sofar.Crosses, d.Crosses...)
	}
}

func (s sheet) solvedBy(sofar puzzle.Attempt) bool {
	sketch, err := s.board().Sketch(sofar.Lines)
	return err == nil && sheetOfCase(sketch).valid()
}

func TestDeduceAgreesWithEnumeration(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := smallSheets.Draw(t, "board")
		steps, solutions := s.board().Deduce(context.Background()), s.solutions()
		if len(solutions) == 0 {
			if last := steps[len(steps)-1]; !strings.Contains(last.Reason, "no solution") {
				t.Fatalf("the steps end in %+v", last)
			}
			return
		}
		var sofar puzzle.Attempt
		if follow(t, &sofar, solutions, steps); !s.solvedBy(sofar) {
			t.Fatalf("the steps stop short: %+v", steps)
		}
	})
}

// Whatever a person has drawn, doing as the hints say solves the puzzle.
func TestHintsLeadToASolution(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := smallSheets.Draw(t, "board")
		var sofar puzzle.Attempt
		for _, p := range rapid.SliceOfDistinct(rapid.SampledFrom(s.points("-|.")), rapid.ID).Draw(t, "marks") {
			if s.drawn(p) {
				sofar.Lines = append(sofar.Lines, p.place())
			} else {
				sofar.Crosses = append(sofar.Crosses, p.place())
			}
		}
		for solutions := s.solutions(); ; {
			hint, err := s.board().Hint(context.Background(), sofar)
			if err != nil || hint.Message == "" {
				t.Fatalf("hint %+v, error %v", hint, err)
			}
			switch {
			case len(solutions) == 0 || s.solvedBy(sofar):
				if hint.Wrong != nil || hint.Clash != nil || hint.Deductions != nil {
					t.Fatalf("there is nothing to do, but the hint is %+v", hint)
				}
				return
			case len(fitting(solutions, sofar.Lines, sofar.Crosses)) == 0:
				takeBack(t, &sofar, solutions, hint)
			case slices.IndexFunc(hint.Deductions, func(d puzzle.Deduction) bool { return d.Lines != nil }) != max(len(hint.Deductions)-1, 0):
				t.Fatalf("the hint does not end in its one new line: %+v", hint)
			default:
				follow(t, &sofar, solutions, hint.Deductions)
			}
		}
	})
}

// takeBack checks a hint for an attempt that fits no solution, and obeys it.
func takeBack(t *rapid.T, sofar *puzzle.Attempt, solutions []sheet, hint puzzle.Hint) {
	fit := func(marks ...puzzle.Place) bool {
		other := func(p puzzle.Place) bool { return !slices.Contains(marks, p) }
		return len(fitting(solutions, slices.DeleteFunc(slices.Clone(sofar.Lines), other), slices.DeleteFunc(slices.Clone(sofar.Crosses), other))) > 0
	}
	marks := slices.Concat(sofar.Lines, sofar.Crosses)
	var back puzzle.Place
	if first := slices.IndexFunc(marks, func(p puzzle.Place) bool { return !fit(p) }); first >= 0 {
		if back = marks[first]; hint.Wrong == nil || *hint.Wrong != back {
			t.Fatalf("the first wrong mark is %v, but the hint is %+v", back, hint)
		}
	} else {
		if hint.Wrong != nil || fit(hint.Clash...) {
			t.Fatalf("each mark fits some solution, but the hint is %+v", hint)
		}
		back = hint.Clash[len(hint.Clash)-1]
	}
	taken := func(p puzzle.Place) bool { return p == back }
	sofar.Lines, sofar.Crosses = slices.DeleteFunc(sofar.Lines, taken), slices.DeleteFunc(sofar.Crosses, taken)
}

func TestHintRefusesBadAttempts(t *testing.T) {
	top := []puzzle.Place{{Part: puzzle.Horizontal, Row: 1, Column: 1}}
	for name, sofar := range map[string]puzzle.Attempt{
		"off the board":      {Lines: []puzzle.Place{{Part: puzzle.Horizontal, Row: 1, Column: 3}}},
		"not a segment":      {Crosses: []puzzle.Place{{Part: puzzle.Cell, Row: 1, Column: 1}}},
		"a line and a cross": {Lines: top, Crosses: top},
	} {
		if _, err := blankSheet(2, 2).board().Hint(t.Context(), sofar); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestHintAndDeduceStop(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b := blankSheet(puzzle.MaxSide, puzzle.MaxSide).board()
	if hint, err := b.Hint(ctx, puzzle.Attempt{}); err != nil || !strings.Contains(hint.Message, "time") || hint.Deductions != nil {
		t.Errorf("hint %+v, error %v", hint, err)
	}
	if steps := b.Deduce(ctx); len(steps) > 0 {
		t.Errorf("steps %+v", steps)
	}
}

func TestDeduceCollection(t *testing.T) {
	for n, c := range readCollection(t, "solved.in") {
		if s := sheetOfCase(c); n%20 == 0 {
			var sofar puzzle.Attempt
			if follow(t, &sofar, []sheet{s}, s.board().Deduce(t.Context())); !s.solvedBy(sofar) {
				t.Errorf("puzzle %d: the steps stop short", n+1)
			}
		}
	}
}
