package slitherlink_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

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
	rapid.Check(t, func(t *rapid.T) {
		s := smallSheets.Draw(t, "board")
		b := s.board()
		if got := b.Judge().Verdict == puzzle.Valid; got != s.valid() || got != (len(b.Faults()) == 0) {
			t.Fatalf("valid = %v with faults %v, want %v", got, b.Faults(), s.valid())
		}
		if len(s.points("-|")) == 0 {
			return
		}

		var got, want []string
		for _, f := range b.Faults() {
			if f.Kind != "separate-loop" {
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

// comb returns a valid board with every clue, whose loop passes most of the dots.
func comb(width, height int) sheet {
	s := blankSheet(width, height)
	cells := s.points("?")
	for _, p := range cells {
		if p.row == 1 || p.column%4 == 1 {
			s.toggleCell(p)
		}
	}
	for _, p := range cells {
		s[p.row][p.column] = '0' + byte(len(s.linesAt(p)))
	}
	return s
}

// BenchmarkLargestContestFile parses and judges 100 boards of 20 × 20. The
// target is 5 ms.
func BenchmarkLargestContestFile(b *testing.B) {
	manyLoops := blankSheet(20, 20)
	for _, p := range manyLoops.points("?") {
		if manyLoops[p.row][p.column] = '1'; p.row%4 == 1 && p.column%4 == 1 {
			manyLoops.toggleCell(p)
		}
	}
	for _, s := range []sheet{comb(20, 20), manyLoops} {
		input := puzzle.Input(slices.Repeat([]puzzle.Case{s.board()}, 100)...)
		b.Run(string(s.board().Judge().Verdict), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				cases, err := puzzle.Parse(slitherlink.Problem{}, puzzle.NewReader(input))
				if err != nil {
					b.Fatal(err)
				}
				for _, c := range cases {
					c.Judge()
				}
			}
		})
	}
}
