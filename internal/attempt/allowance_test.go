package attempt_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/cause"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// secretReport has [attempttest.Secret], or the number 777, wherever a secret test could put it.
func secretReport() tester.Report {
	const s = attempttest.Secret
	groups, score := []string{"secret/" + s}, tester.Score{Points: new(0.0), MaxPoints: new(50.0)}
	return tester.Report{
		Verdict: tester.WrongAnswer, Message: s, JudgeMessage: s, EasiestGroup: groups[0], Notes: []string{"General.", s + " case", s + " shrunk"},
		Groups: []tester.Group{{Name: "sample"}, {Name: "secret/first"}, {Name: groups[0], Verdict: tester.WrongAnswer, Score: score}},
		Tests: []tester.Result{
			{Name: "sample/1", Groups: []string{"sample"}, Verdict: tester.Accepted, CPUMS: 5, JudgeMessage: s},
			{Name: s, Secret: true, Verdict: tester.Accepted, Note: s + " case", Rating: tester.Rating{Score: new(777.0)}},
			{Name: s, Number: 9, Groups: groups, Secret: true, Verdict: tester.WrongAnswer, CPUMS: 777, MemoryKB: 777, InputBytes: 777, Message: s},
		},
		Smallest: &tester.Failure{
			Test: s, Secret: true, Input: s, Expected: s, Given: s, Stderr: s, InputBytes: 777,
			Passing: &tester.Passing{Input: s}, Shape: &rules.Shape{Vertices: []string{s}}, Summary: s, LeastSize: s, Notes: []string{s + " shrunk"},
			Exchange: &tester.Exchange{Lines: []tester.Line{{Text: s}}},
		},
		Mistakes: []answer.Suspect{{Mistake: answer.Mistake{Habit: s}}}, Causes: []cause.Cause{{Detail: s}},
	}
}

// seenBy returns an attempt's details and its row of the list, without the times of day.
func (f *fixture) seenBy(by account.Actor, id int64) string {
	d, err := f.Details(f.t.Context(), by, id)
	f.must(err)
	rows := slices.DeleteFunc(f.list(by, attemptdb.Filter{}), func(a attemptdb.Attempt) bool { return a.ID != id })
	d.Created, d.HeldUntil, rows[0].Created = time.Time{}, time.Time{}, time.Time{}
	text, err := json.Marshal([]any{d, rows})
	f.must(err)
	return string(text)
}

func TestASecretTestGivesOnlyItsNumbersAndVerdict(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, attempttest.Work)
	d := attempttest.Send(t, f.Attempts, ada, "floodit", secretReport())
	if seen := f.seenBy(ada, d.ID); strings.Contains(seen, attempttest.Secret) || strings.Contains(seen, "777") {
		t.Errorf("a student sees %s", seen)
	}
	want := tester.Result{Name: "test 9", Number: 9, Groups: []string{"group 2"}, Secret: true, Withheld: true, Verdict: tester.WrongAnswer}
	r := d.Report
	if !reflect.DeepEqual(r.Tests[2], want) || r.Tests[1].Name != "test 2" || r.Tests[0].CPUMS != 5 || d.FailedTest != "test 9" || d.Measured() {
		t.Errorf("%+v", d)
	}
	if r.EasiestGroup != "group 2" || r.Groups[2].PointsText() != "0 of 50 points" || r.Notes[0] != "General." {
		t.Errorf("%+v", r)
	}
	if seen := f.seenBy(account.Keeper, d.ID); strings.Count(seen, "777") < 5 {
		t.Errorf("an admin sees only %s", seen)
	}
	if d := attempttest.Send(t, f.Attempts, ada, "floodit", attempttest.Report(tester.Accepted)); d.CPUMS != 7 || !d.Measured() || d.Report.Tests[1].CPUMS != 0 {
		t.Errorf("accepted: %+v", d)
	}
	for _, by := range []account.Actor{bo, {}, account.Stranger} {
		if _, err := f.Details(t.Context(), by, d.ID); errs.KindOf(err) != errs.NotFound || len(f.list(by, attemptdb.Filter{})) > 0 {
			t.Errorf("%+v: %v", by, err)
		}
	}
}

func TestOpenTestsAreShownUnlessTheyAreHeldBack(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, attempttest.Work)
	id := attempttest.Send(t, f.Attempts, ada, "floodit", secretReport()).ID
	for _, c := range []struct {
		open bool
		held time.Duration
	}{{true, -time.Hour}, {true, time.Hour}, {false, -time.Hour}} {
		_, err := f.catalog.SetTestsOpen(t.Context(), account.Keeper, "floodit", c.open)
		f.must(err)
		f.held = time.Now().Add(c.held)
		if seen := f.seenBy(ada, id); strings.Contains(seen, `"input":"`+attempttest.Secret) != (c.open && c.held < 0) || strings.Contains(seen, "judge_message") {
			t.Errorf("%+v: a student sees %s", c, seen)
		}
	}
}

func TestASampleKeepsTheValidatorsFilesToItself(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, attempttest.Work)
	r := attempttest.Report(tester.WrongAnswer)
	r.Smallest = &tester.Failure{Input: attempttest.Secret, JudgeMessage: attempttest.Secret, Exchange: &tester.Exchange{Lines: []tester.Line{{Text: "higher"}}}}
	if seen := f.seenBy(ada, attempttest.Send(t, f.Attempts, ada, "floodit", r).ID); strings.Contains(seen, attempttest.Secret) || !strings.Contains(seen, "higher") {
		t.Errorf("a student sees %s", seen)
	}
}

func TestGroupsKeepTheNumbersThatTheProblemGivesThem(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, attempttest.Work)
	for names, want := range map[string]string{
		"group-0 group-1": "group 0, group 1",
		"sample secret/subtask1 secret/subtask10 secret/subtask2": "sample, group 1, group 10, group 2",
		"secret/easy secret/group1":                               "group 1, group 2",
	} {
		r := tester.Report{Verdict: tester.Accepted}
		for name := range strings.FieldsSeq(names) {
			r.Groups = append(r.Groups, tester.Group{Name: name})
		}
		var got []string
		for _, group := range attempttest.Send(t, f.Attempts, ada, "floodit", r).Report.Groups {
			got = append(got, group.Name)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: %q", names, got)
		}
	}
}

func TestATimeOutOnASecretExchangeMentionsFlushing(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, attempttest.Work)
	for _, interactive := range []bool{true, false} {
		r := secretReport()
		r.Verdict, r.Tests[2].Verdict, r.Smallest.Exchange.Interactive = tester.TimeLimit, tester.TimeLimit, interactive
		seen := f.seenBy(ada, attempttest.Send(t, f.Attempts, ada, "floodit", r).ID)
		if strings.Contains(seen, "Flush") != interactive || strings.Contains(seen, attempttest.Secret) {
			t.Errorf("a student sees %s", seen)
		}
	}
}
