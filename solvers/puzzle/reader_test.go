package puzzle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/puzzletest"
)

// doubling is the least that a problem can be: each case is a number to double.
type doubling struct{}

type operand int

func (doubling) Describe() puzzle.Description {
	return puzzle.Description{
		Slug: "doubling", Title: "Doubling", Summary: "Double a number.",
		Statement: []string{"Double it."}, Input: []string{"Numbers."}, Output: []string{"Their doubles."},
		SampleInput: "2\n4\n21\n", SampleOutput: "8\n42\n",
		MaxCases: 2, TimeLimit: 1, Verdicts: []puzzle.Verdict{puzzle.Solved}, Version: 1,
	}
}

func (doubling) ReadCase(r *puzzle.Reader) (puzzle.Case, error) {
	n, at, err := r.Number("a number", 1, 999, "units")
	if err == nil && n > 99 {
		err = r.Beyond(at, "numbers up to 99", fmt.Sprint(n))
	}
	return operand(n), err
}

func (n operand) String() string { return fmt.Sprintln(int(n)) }

func (n operand) Judge() puzzle.Judgement {
	return puzzle.Judgement{Verdict: puzzle.Solved, Output: (2 * n).String()}
}

func TestSuiteAsksOnlyForTheContract(t *testing.T) { puzzletest.Run(t, doubling{}) }

func TestParse(t *testing.T) {
	puzzletest.Read(t, doubling{}, []puzzletest.Text{
		{Text: " 2\t4\r\n\v21", Cases: "4\n21\n"},
		{Text: "", Error: "line 1, column 1: the input ends where the number of cases was expected"},
		{Text: "0\n", Error: "line 1, column 1: the number of cases must be at least 1"},
		{Text: "-1\n", Error: "line 1, column 1: the number of cases expected, found '-'"},
		{Text: strings.Repeat("9", 40), Error: "is past the limit of 100000 cases"},
		{Text: "100000\n1\n\n", Error: "line 2, column 2, case 2: 100000 cases announced, 1 found"},
		{Text: "1\n1\n\n 2\n", Error: "line 4, column 2: 1 case announced, and more follows from line 4"},
		{Text: "1\n1\x00", Error: "line 2, column 2, case 1: a number expected, found a NUL character (U+0000)"},
		{Text: "1\n1\u200B", Error: "found a zero-width space character (U+200B)"},
		{Text: "1\n1З", Error: "found 'З' (U+0417)"},
		{Text: "1\n1\xFF", Error: "found the byte 0xFF, which is not UTF-8"},
		{Text: "3 1 1 1", Strict: true, Error: "line 1, column 1: 3 cases, where the contest allows at most 2 cases"},
	})
}

func TestEachLimitPassedGetsOneNote(t *testing.T) {
	r := puzzle.NewReader([]byte("3 1 100 200"))
	if _, err := puzzle.Parse(doubling{}, r); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"The contest would not allow this: it takes at most 2 cases, and this input has 3 cases.",
		"The contest would not allow this: it takes numbers up to 99, and case 2 has 100.",
	}
	if !slices.Equal(r.Notes(), want) {
		t.Errorf("the notes are %q, want %q", r.Notes(), want)
	}
}

func TestLayout(t *testing.T) {
	for text, want := range map[string]puzzle.Layout{
		"12\n34\n":     {},
		"12\r\n34\r\n": {Loose: true},
		" 12\n34\n":    {Loose: true},
		"12\n34\n\n":   {Loose: true},
		"12 34\n":      {Inline: true},
		"1 2\n3 4\n":   {Spaced: true},
	} {
		r, cells := puzzle.NewReader([]byte(text)), ""
		for r.More() {
			row, err := r.Row("a row", 2)
			if err != nil {
				t.Fatal(err)
			}
			cells += string(row.Text) + "/"
		}
		if cells != "12/34/" || r.Layout() != want {
			t.Errorf("%q has the rows %s and the layout %+v, want %+v", text, cells, r.Layout(), want)
		}
	}
}

func ExampleReader_Row() {
	r := puzzle.NewReader([]byte("123\n4 5 6\n"))
	for r.More() {
		row, _ := r.Row("a row of tiles", 3)
		fmt.Printf("%s, with its last tile at byte %d\n", row.Text, row.Offset(2))
	}
	// Output:
	// 123, with its last tile at byte 2
	// 456, with its last tile at byte 8
}
