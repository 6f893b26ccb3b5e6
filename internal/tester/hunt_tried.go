package tester

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// Tried sums up the inputs of a hunt.
type Tried struct {
	Inputs       int `json:"input_count"`
	LargestBytes int `json:"largest_bytes"`
	// Stretching counts those that stretched a guessed rule, and Stretched lists the rules.
	Stretching int      `json:"stretching_count,omitempty"`
	Stretched  []string `json:"stretched,omitempty"`
	// Dropped counts the inputs that were illegal, or got no sure answer from the reference.
	Dropped int `json:"dropped_count,omitempty"`
	// Excused counts the crashes and time-outs on inputs that may be beyond the problem's limits.
	Excused int `json:"excused_count,omitempty"`
	// Exhausted is true if no new input was left to try.
	Exhausted bool `json:"exhausted,omitempty"`
	// Unchecked is true if nothing could say which inputs are legal.
	Unchecked bool `json:"unchecked,omitempty"`
}

func (t *Tried) add(trial Trial) {
	t.Inputs, t.LargestBytes = t.Inputs+1, max(t.LargestBytes, len(trial.Input))
	t.Unchecked = t.Unchecked || trial.Test.Unchecked
	t.Stretching += min(len(trial.Test.Stretches), 1)
	for _, s := range trial.Test.Stretches {
		if !slices.Contains(t.Stretched, s.Rule) {
			t.Stretched = append(t.Stretched, s.Rule)
		}
	}
}

// Text says what was tried in a hunt that found no failure.
func (t Tried) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "No failure found in %s.\n", wording.Counted(t.Inputs, "input"))
	if t.Unchecked {
		fmt.Fprintf(&text, "That does not show that the program is right. The largest input had %s.\n", wording.Size(int64(t.LargestBytes)))
	}
	if t.Exhausted {
		text.WriteString("No other input could be made.\n")
	}
	if t.Stretching > 0 {
		fmt.Fprintf(&text, "%d of them stretched these guesses: %s.\n", t.Stretching, strings.Join(t.Stretched, "; "))
	}
	if t.Dropped > 0 {
		fmt.Fprintf(&text, "%d more were dropped: they were illegal, or the reference crashed, was slow or gave no sure answer.\n", t.Dropped)
	}
	if t.Excused > 0 {
		fmt.Fprintf(&text, "On %d more the program crashed or was slow, but those may be beyond the problem's limits. "+
			"Put the limits in the rules to make such failures count.\n", t.Excused)
	}
	return wording.Printable(text.String())
}

// JudgeFailure says why a hunt ended with the verdict [JudgeError], if it did.
func (r Report) JudgeFailure() string {
	if r.Verdict != JudgeError || len(r.Tests) == 0 {
		return ""
	}
	return r.Tests[len(r.Tests)-1].FullMessage()
}
