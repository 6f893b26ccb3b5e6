package web_test

import (
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/web"
)

func huntFields(more ...string) []string {
	source := string(attempttest.Source(attempttest.Report(tester.WrongAnswer)))
	return append([]string{"program@mine.cpp", source, "reference@brute.py", "print(7 < 8)", "input", "7", "output", "True"}, more...)
}

func TestAPlainServerPointsToTheStressCommand(t *testing.T) {
	t.Parallel()
	s := newTestSite(t)
	s.get("/stress").is(200).has("--run-programs", "archive stress mine.cpp").lacks("<textarea")
	s.post("/api/v1/hunts", huntFields()...).is(403).has("--run-programs")
}

func TestARefusedHuntKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	s := newJudgingSite(t)
	kept := []string{"print(7 &lt; 8)</textarea>", "\nTrue</textarea>", `value="brute"`}
	s.post("/stress", huntFields("rules", "n\nwhere:\nn <")...).is(400).has(kept...).has("line 3, column 4", "n &lt;</textarea>")
	s.post("/stress", huntFields("tolerance", "tiny")...).is(400).has(kept...).has(`value="tiny"`)
	s.get("/stress").is(200).lacks("Your hunts")
}

func TestLearntRulesAreKeptOnlyOnceTheyAreChanged(t *testing.T) {
	t.Parallel()
	s := newJudgingSite(t)
	learnt := strings.ReplaceAll(attempttest.Rules, "\n", "\r\n")
	for i, rules := range []string{learnt, learnt + "n >= 3"} {
		s.post("/stress", huntFields("learnt", learnt, "rules", rules)...).is(200)
		r, err := s.archive.Attempts.Hunts.Request(t.Context(), account.Keeper, int64(i+1))
		if err != nil || (r.Rules == nil) != (rules == learnt) {
			t.Errorf("%q is stored as %q: %v", rules, r.Rules, err)
		}
	}
}

func TestNobodyElseReachesAHunt(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	attempttest.Start(t, c.archive.Attempts, attempttest.Work)
	author, hunts := account.ActorOf(c.add("author", false)), c.archive.Attempts.Hunts
	id, err := hunts.Send(t.Context(), author, attempttest.Hunt(tester.WrongAnswer))
	if err != nil {
		t.Fatal(err)
	}
	attempttest.AwaitHunt(t, hunts, author, id)
	other := c.cast("admin")
	for _, path := range []string{"/stress/1", "/stress/1/result", "/api/v1/hunts/1"} {
		other.get(path).is(404)
	}
	other.post("/stress/1/erase").is(404)
	other.get("/stress").is(200).lacks("mine.cpp")
	own := c.signedIn("author")
	own.get("/stress/1").is(200, attempttest.Explained)
	own.post("/stress/1/erase").is(303)
	own.get("/stress/1").is(404)
}
