package answer

import (
	"fmt"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// mostEarlier bounds the cases that are tried before a wrong one.
const mostEarlier = 20

// Isolated is an input to debug with: some of a larger one's cases.
type Isolated struct {
	First int    `json:"first"`
	Last  int    `json:"last"`
	Input string `json:"input"`
}

// Title says which cases they are.
func (i Isolated) Title() string {
	if i.First == i.Last {
		return fmt.Sprintf("Case %d alone, as an input", i.Last)
	}
	return fmt.Sprintf("Cases %d to %d, as an input", i.First, i.Last)
}

// Meaning says what it means if the program gets these cases right. It is
// empty when no case comes before them.
func (i Isolated) Meaning() string {
	if i.First == 1 {
		return ""
	}
	return "If the program gets this input right, an earlier case spoils the answer: look for an array or a counter that is not reset between cases."
}

// isolate returns a wrong case alone, unless the likeliest mistake gets that
// right: it then comes from earlier cases, and needs as many as it takes.
func isolate(cases []puzzle.Case, expected []string, wrong int, d *Diagnosis) *Isolated {
	first := wrong
	for d != nil && first > max(1, wrong-mostEarlier) && printed(d.Suspects[0].variant, cases[first-1:wrong]) == strings.Join(expected[first-1:wrong], "") {
		first--
	}
	return &Isolated{first, wrong, string(puzzle.Input(cases[first-1 : wrong]...))}
}
