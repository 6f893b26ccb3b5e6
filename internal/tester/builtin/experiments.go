package builtin

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/cause"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// carriedState runs each case of a failing input alone. If they all pass, they fail only
// because they share a run.
func carriedState(ctx context.Context, cases []puzzle.Case, failure tester.Trial, try tester.Try) ([]cause.Cause, error) {
	var outputs []byte
	for _, c := range cases {
		alone, err := try(ctx, testOf([]puzzle.Case{c}))
		if err != nil || alone.Verdict != tester.Accepted {
			return nil, err
		}
		outputs = append(outputs, alone.Run.Stdout...)
	}
	if failure.Verdict == tester.WrongAnswer && bytes.Equal(outputs, failure.Run.Stdout) {
		return []cause.Cause{{Kind: "answers-joined", Habit: "runs its answers together",
			Message: "Each answer is right, but runs into the next. End each with a line break."}}, nil
	}
	if again, err := try(ctx, failure.Test); err != nil || again.Verdict != failure.Verdict {
		return nil, err
	}
	advice := "Something is carried from one case to the next: look for an array, a mark or a counter that is not wholly reset, or for input that is left unread."
	if failure.Verdict == tester.WrongAnswer && len(bytes.Fields(failure.Run.Stdout)) < len(bytes.Fields(outputs)) {
		advice = "It prints fewer answers than there are cases: look at the loop over the cases, and for a return or a break that leaves it."
	}
	return []cause.Cause{{Kind: "carried-state", Habit: "carries something from case to case",
		Message: "Each of these cases passes alone, and they fail together. " + advice}}, nil
}

// tooSmall finds a program that fails on large boards as such. Fresh boards of the
// largest size must fail, and every input with shorter sides than the failure must pass.
// After a time-out they must pass in a tenth of its time, or the program may just be slow.
func (p Problem) tooSmall(ctx context.Context, cases []puzzle.Case, failure tester.Trial, earlier []tester.Trial, try tester.Try) ([]cause.Cause, error) {
	// A bug in the logic shows on a board with shorter sides than this.
	const large = 10
	usual := puzzle.Families(p.puzzle)
	side := longestSide(cases)
	if side < large || len(usual) == 0 || slices.ContainsFunc(earlier, func(trial tester.Trial) bool {
		cases, ok := p.casesOf(trial)
		return ok && trial.Verdict != tester.Accepted && longestSide(cases) < side
	}) {
		return nil, nil
	}

	random, all := rand.New(rand.NewPCG(1, 0)), allFamilies(p.puzzle)
	control := testOf(recipe{families: usual, sizes: []sides{largest}}.make(p.puzzle, random))
	boards := 0
	for _, size := range []sides{{side - 1, side - 1}, {side - 1, side - 1}, {side / 2, side - 1}, {1, side - 1}} {
		smaller := recipe{families: all, sizes: []sides{size}}.make(p.puzzle, random)
		trial, err := try(ctx, testOf(smaller))
		if err != nil || trial.Verdict != tester.Accepted || failure.Verdict == tester.TimeLimit && trial.Run.CPU > failure.Run.CPU/10 {
			return nil, err
		}
		boards += len(smaller)
	}
	if trial, err := try(ctx, control); err != nil || trial.Verdict == tester.Accepted {
		return nil, err
	}
	return []cause.Cause{{Kind: "too-small", Habit: "fails on large boards only", Message: fmt.Sprintf(
		"It fails on large boards only: this one has a side of %d, and %d boards with shorter sides all pass. "+
			"Look for something that is too small, such as an array, a buffer, a number's type or a limit.", side, boards)}}, nil
}
