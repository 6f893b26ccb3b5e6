package slitherlink_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

func TestFaults(t *testing.T) {
	for _, test := range []struct {
		name, rows string
		want       []string // each fault's kind and first place
	}{
		{"one cell", "#-# |?| #-#", nil},
		{"the clue 4", "#-# |4| #-#", nil},
		{"no segment", "#.# .0. #.#", []string{"no-loop"}},
		{"one row", "#-#-#-#.# |3.2.3|1. #-#-#-#.#", nil},
		{"one column", "#-# |3| #.# |3| #-# .1. #.#", nil},
		{"a wrong clue", "#-#-# |3.2| #-#-#", []string{"wrong-clue 1,2"}},
		{"a 0 is a clue", "#-#.# |?|0. #-#.#", []string{"wrong-clue 1,2"}},
		{"an open line", "#-#-# |?.?. #-#-#", []string{"dead-end 1,3", "dead-end 2,3"}},
		{"a stray segment", "#-#.#.# |?|?.?| #-#.#.#", []string{"dead-end 1,4", "dead-end 2,4"}},
		{"a chord", "#-#-# |?|?| #-#-#", []string{"branch 1,2", "branch 2,2"}},
		{"loops that touch at a corner", "#-#.# |?|?. #-#-# .?|?| #.#-#", []string{"crossing 2,2"}},
		{"loops at both ends of a row", "#-#.#-#-# |?|?|?.?| #-#.#-#-#", []string{"separate-loop 1,1"}},
		{"a loop inside a loop", "#-#-#-# |?.?.?| #.#-#.# |?|?|?| #.#-#.# |?.?.?| #-#-#-#", []string{"separate-loop 2,2"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var got []string
			for _, f := range sheetOf(test.rows).board().Faults() {
				if len(f.Places) > 0 {
					f.Kind += fmt.Sprintf(" %d,%d", f.Places[0].Row, f.Places[0].Column)
				}
				got = append(got, f.Kind)
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("faults %q, want %q", got, test.want)
			}
		})
	}
}

func TestJudgeAgreesWithModel(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := smallSheets.Draw(t, "board")
		b := s.board()
		if got := b.Judge().Verdict == puzzle.Valid; got != s.valid() || got != (len(b.Faults()) == 0) {
			t.Fatalf("valid = %v with faults %v, want %v", got, b.Faults(), s.valid())
		}
		if len(s.points("-|")) == 0 {
			return
		}

		var got, want []string
		for _, loop := range s.separateLoops() {
			want = append(want, fmt.Sprint("separate-loop", len(loop)))
		}
		for _, f := range b.Faults() {
			if f.Kind == "separate-loop" {
				got = append(got, fmt.Sprint(f.Kind, len(f.Places)))
			} else {
				got = append(got, fmt.Sprint(f.Kind, pointOf(f.Places[0])))
			}
		}
		for _, p := range s.wrongClues(s) {
			want = append(want, fmt.Sprint("wrong-clue", p))
		}
		for _, p := range s.points("#") {
			if kind, ok := map[int]string{1: "dead-end", 3: "branch", 4: "crossing"}[len(s.linesAt(p))]; ok {
				want = append(want, fmt.Sprint(kind, p))
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("faults %q, want %q", got, want)
		}
	})
}

// separateLoops returns the groups of touching segments that hold a cycle, apart
// from the first of the largest groups.
func (s sheet) separateLoops() [][]point {
	type group struct{ dots, segments []point }
	var groups []group
	seen := map[point]bool{}
	var visit func(dot point, g *group)
	visit = func(dot point, g *group) {
		seen[dot], g.dots = true, append(g.dots, dot)
		for _, segment := range s.linesAt(dot) {
			if !seen[segment] {
				seen[segment], g.segments = true, append(g.segments, segment)
			}
			if next := (point{2*segment.row - dot.row, 2*segment.column - dot.column}); !seen[next] {
				visit(next, g)
			}
		}
	}
	for _, dot := range s.points("#") {
		if !seen[dot] {
			groups = append(groups, group{})
			visit(dot, &groups[len(groups)-1])
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int { return len(b.segments) - len(a.segments) })
	var loops [][]point
	for _, g := range groups[1:] {
		if len(g.segments) >= len(g.dots) {
			loops = append(loops, g.segments)
		}
	}
	return loops
}

// The model's own count of loops is checked against a published one, OEIS A140517.
func TestJudgeEveryDrawing(t *testing.T) {
	for side, want := range map[int]int{1: 1, 2: 13, 3: 213, 4: 9349} {
		if got := len(everyLoop(side, side)); got != want {
			t.Errorf("the model finds %d loops on a side of %d, want %d", got, side, want)
		}
	}
	for drawing := range 1 << 12 {
		s := blankSheet(2, 2)
		for n, segment := range s.points(".") {
			if drawing>>n&1 == 1 {
				s.toggle(segment)
			}
		}
		if got := s.board().Judge().Verdict == puzzle.Valid; got != s.valid() {
			t.Fatalf("valid = %v for\n%v", got, s)
		}
	}
}

// BenchmarkLargestContestFile parses and judges 100 different boards of 20 × 20,
// of each family that the generator has. The target is 5 ms.
func BenchmarkLargestContestFile(b *testing.B) {
	for _, family := range (slitherlink.Problem{}).Families() {
		b.Run(family.Name, func(b *testing.B) {
			cases, err := puzzle.Generate(slitherlink.Problem{}, puzzle.Recipe{Seed: 1, Cases: 100, Family: family.Name, Width: 20, Height: 20})
			if err != nil {
				b.Fatal(err)
			}
			input := puzzle.Input(cases...)
			b.ReportAllocs()
			for b.Loop() {
				if cases, err = puzzle.Parse(slitherlink.Problem{}, puzzle.NewReader(input)); err != nil {
					b.Fatal(err)
				}
				for _, c := range cases {
					c.Judge()
				}
			}
		})
	}
}
