package grade

import (
	"database/sql"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

var (
	due  = time.Date(2026, 3, 9, 23, 59, 0, 0, time.UTC)
	week = terms{assignmentdb.Problem{Points: 20, Version: 2}, due.AddDate(0, 0, -7), due, 30}
)

// sent returns an attempt some time after the due time, with any score and its bound.
func sent(after time.Duration, verdict string, score ...float64) assignmentdb.Attempt {
	a := assignmentdb.Attempt{Sent: due.Add(after), Verdict: verdict, Version: 2}
	for i, into := range []*sql.NullFloat64{&a.Points, &a.MaxPoints}[:len(score)] {
		*into = sql.NullFloat64{Float64: score[i], Valid: true}
	}
	return a
}

func TestCells(t *testing.T) {
	const hour = time.Hour
	old, failedRejudge := sent(-hour, "wrong-answer"), sent(-hour, "accepted")
	old.Version, failedRejudge.RejudgeFailed = 1, true
	type attempts = []assignmentdb.Attempt
	for name, c := range map[string]struct {
		attempts      attempts
		status        Status
		points, score float64
		doubts        Doubts
	}{
		"before the opening":       {attempts{sent(-200*hour, "accepted")}, Untried, 0, 0, Doubts{}},
		"in the due minute":        {attempts{sent(time.Minute-time.Microsecond, "accepted")}, Solved, 20, 0, Doubts{}},
		"just after it":            {attempts{sent(time.Minute, "accepted")}, Late, 14, 0, Doubts{}},
		"very late":                {attempts{sent(100*hour, "accepted")}, Late, 0, 0, Doubts{}},
		"a judge error":            {attempts{sent(-hour, "judge-error"), sent(0, "wrong-answer")}, Waiting, 0, 0, Doubts{Failed: true}},
		"one that may be in time":  {attempts{sent(-hour, "judge-error"), sent(hour, "accepted")}, Waiting, 14, 0, Doubts{Failed: true}},
		"one that cannot matter":   {attempts{sent(-hour, "judge-error"), sent(0, "accepted"), sent(hour, "")}, Solved, 20, 0, Doubts{}},
		"being judged":             {attempts{sent(0, "")}, Judging, 0, 0, Doubts{Pending: true}},
		"an old version":           {attempts{old}, Tried, 0, 0, Doubts{Outdated: true}},
		"a failed rejudge":         {attempts{failedRejudge}, Solved, 20, 0, Doubts{Failed: true}},
		"the best, not the last":   {attempts{sent(-hour, "accepted", 30, 50), sent(0, "wrong-answer", 10, 50)}, Partial, 12, 30, Doubts{}},
		"the best after a penalty": {attempts{sent(0, "accepted", 40, 50), sent(hour, "accepted", 50, 50)}, Late, 16, 40, Doubts{}},
		"a score with no bound":    {attempts{sent(-hour, "accepted", 7), sent(0, "accepted", 9), sent(0, "accepted", 8)}, Partial, 9, 9, Doubts{}},
		"one past the points":      {attempts{sent(0, "accepted", 25)}, Solved, 20, 25, Doubts{}},
	} {
		if got := cellOf(c.attempts, week); got.Status != c.status || got.Points != c.points || got.Score != c.score || got.Doubts != c.doubts {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestPointsMatchAPlainModel(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		terms := week
		terms.latePenalty = rapid.IntRange(0, 100).Draw(t, "penalty")
		var (
			attempts []assignmentdb.Attempt
			best     float64
		)
		for _, hours := range slices.Sorted(slices.Values(rapid.SliceOf(rapid.IntRange(-200, 100)).Draw(t, "hours"))) {
			verdict := rapid.SampledFrom([]string{"accepted", "wrong-answer", "judge-error", ""}).Draw(t, "verdict")
			a, share := sent(time.Duration(hours)*time.Hour, verdict), 0.0
			if verdict == "accepted" {
				share = float64(rapid.IntRange(0, 4).Draw(t, "quarters")) / 4
				a = sent(time.Duration(hours)*time.Hour, verdict, share*60, 60)
			}
			kept := 100
			for deadline := due; a.Sent.After(deadline); deadline = deadline.AddDate(0, 0, 1) {
				kept -= terms.latePenalty
			}
			if attempts = append(attempts, a); !a.Sent.Before(terms.opens) {
				best = max(best, 20*share*float64(kept)/100)
			}
		}
		got := cellOf(attempts, terms)
		if math.Abs(got.Points-best) > 0.005 {
			t.Fatalf("%v points, want %v", got.Points, best)
		}
		// The gradebook does not read these.
		fewer := cellOf(slices.DeleteFunc(attempts, func(a assignmentdb.Attempt) bool { return a.Verdict == "wrong-answer" }), terms)
		if fewer.Points != got.Points || fewer.Doubts != got.Doubts {
			t.Fatalf("%+v without the failures, and %+v with them", fewer, got)
		}
	})
}
