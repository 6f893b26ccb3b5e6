package web_test

import (
	"fmt"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// doubling is all that a problem needs: docs/adding-a-problem.md shows it.
type doubling struct{}

func (doubling) Describe() puzzle.Description {
	return puzzle.Description{
		Slug: "doubling", Title: "Doubling", Summary: "Print twice each number.",
		SampleInput: "2\n21\n4\n", SampleOutput: "42\n8\n",
		MaxCases: 10, Verdicts: []puzzle.Verdict{puzzle.Solved}, Version: 1,
	}
}

func (doubling) ReadCase(r *puzzle.Reader) (puzzle.Case, error) {
	n, _, err := r.Number("a number", 0, 1000, "")
	return toDouble(n), err
}

type toDouble int

func (n toDouble) String() string { return fmt.Sprintln(int(n)) }

func (n toDouble) Judge() puzzle.Judgement {
	return puzzle.Judgement{Verdict: puzzle.Solved, Output: fmt.Sprintln(2 * int(n)), Summary: "doubled"}
}

func TestAThirdProblemIsEverywhere(t *testing.T) {
	s := newTestSite(t, doubling{})
	s.get("/").has("Print twice each number.", `href="/problems/doubling"`)
	s.post("/submissions", "sample", "doubling").is(200).has("Solved", "42\n8\n")
	s.post("/submissions", "problem", "doubling", "text", "1\nx\n").is(200).has("Line 2, column 1")
	s.post("/submissions/1/answer", "answer_text", "42 9").is(200).has("Wrong answer in case 2")

	s.get("/problems/doubling").is(200).has("3 submissions")
	s.get("/submissions?problem=doubling").is(200).has("#1 · Doubling")
	s.get("/submissions/1/cases/1").is(200).has("42")
	s.get("/api/v1/submissions/1/cases/2").is(200).has(`"output":"8\n"`)
	s.get("/api/v1/export?problem=doubling").is(200).has("1,doubling,sample.in,", ",solved,,,42,")
}
