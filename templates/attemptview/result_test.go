package attemptview

import (
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

func TestAFailureOnTheSampleIsNotSaidToBeHeldBack(t *testing.T) {
	for sample, held := range map[tester.Verdict]bool{tester.WrongAnswer: false, tester.RunTimeError: true} {
		v := Result{Failed: []tester.Result{{Secret: true, Verdict: tester.WrongAnswer}, {Verdict: sample}}}
		v.State, v.HeldUntil, v.Report.Verdict = attemptdb.Pending, time.Now(), tester.WrongAnswer
		if v.holdsBack() != held {
			t.Errorf("with %s on the sample, held back is %v", sample, !held)
		}
	}
}
