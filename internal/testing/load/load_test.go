package main

import (
	"testing"

	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// An input that was malformed, or shared a board, would be cheaper to store.
func TestNewBoardsAreNewAndWellFormed(t *testing.T) {
	seen := map[string]bool{}
	for n := range 100 {
		input := likeSample(n)
		cases, err := puzzle.Parse(floodit.Problem{}, puzzle.NewReader([]byte(input)))
		if err != nil || len(input) != len(sample) {
			t.Fatalf("%v in\n%s", err, input)
		}
		for _, c := range cases {
			seen[c.String()] = true
		}
	}
	if len(seen) != 400 {
		t.Errorf("%d boards differ, of 400", len(seen))
	}
}
