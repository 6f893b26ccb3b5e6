package builtin

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The program crashes on a whole test of the largest boards, and hangs on fewer of them.
func TestACrashThatShrinksToAHang(t *testing.T) {
	p := New(floodit.Problem{})
	whole := recipe{families: puzzle.Families(p.puzzle), sizes: []sides{largest}}.make(p.puzzle, rand.New(rand.NewPCG(1, 0)))
	var trials []tester.Trial
	timeOuts, passingTime := 0, time.Millisecond
	try := func(ctx context.Context, test tester.Test) (tester.Trial, error) {
		data, err := test.Load(ctx)
		trial := tester.Trial{Test: test, Data: data}
		switch cases, _ := p.casesOf(trial); {
		case longestSide(cases) < longestSide(whole):
			trial.Verdict, trial.Run.CPU = tester.Accepted, passingTime
		case len(cases) == len(whole):
			trial.Verdict = tester.RunTimeError
		default:
			trial.Verdict, trial.Run.CPU = tester.TimeLimit, time.Second
			timeOuts++
		}
		trials = append(trials, trial)
		return trial, err
	}

	failure, _ := try(t.Context(), testOf(whole))
	small, err := p.Shrink(t.Context(), failure, try, 1)
	if cases, _ := p.casesOf(small); err != nil || len(cases) != 1 || small.Verdict != tester.TimeLimit || small.Note != "" || timeOuts > 2 {
		t.Fatalf("%v: %d cases with %+v, after %d time-outs", err, len(cases), small.Check, timeOuts)
	}
	if d, err := p.Diagnose(t.Context(), small, trials, try); err != nil || len(d.Causes) != 1 || d.Causes[0].Kind != "too-small" {
		t.Errorf("%v, and found %+v", err, d.Causes)
	}
	passingTime = time.Second / 2
	if d, err := p.Diagnose(t.Context(), small, trials, try); err != nil || len(d.Causes) > 0 {
		t.Errorf("%v, and a program that is just slow is told %+v", err, d.Causes)
	}
}
