package attempts

import (
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/tester"
)

func TestAFailureOnTheSampleIsNotSaidToBeHeldBack(t *testing.T) {
	for sample, held := range map[tester.Verdict]bool{tester.WrongAnswer: false, tester.RunTimeError: true} {
		v := resultView{Failed: []tester.Result{{Secret: true, Verdict: tester.WrongAnswer}, {Verdict: sample}}}
		v.State, v.HeldUntil, v.Report.Verdict = attempt.Pending, time.Now(), tester.WrongAnswer
		if v.holdsBack() != held {
			t.Errorf("with %s on the sample, held back is %v", sample, !held)
		}
	}
}
