package web_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/web"
)

// A class is a club whose server judges attempts, with a coach and three members.
type class struct {
	*club
	coach, ana, ben, outsider *person
	stopJudging               func()
	actors                    map[*person]account.Actor
}

func newClass(t *testing.T) *class {
	t.Parallel()
	c := &class{club: newClub(t, web.Options{}), actors: map[*person]account.Actor{}}
	c.stopJudging = attempttest.Start(t, c.archive.Attempts, attempttest.Work)
	for i, p := range []**person{&c.coach, &c.ana, &c.ben, &c.outsider} {
		name := []string{"coach", "Ana", "Ben", "outsider"}[i]
		u := c.add(name, i == 0)
		*p = c.signedIn(name)
		c.actors[*p] = account.ActorOf(u)
	}
	return c
}

// inHours writes a time as a coach in Brisbane would give it.
func inHours(hours int) string {
	return time.Now().Add(time.Duration(hours) * time.Hour).In(time.FixedZone("", 10*3600)).Format("2006-01-02T15:04")
}

// save sends the form for Ana and Ben, open in an hour and due in three. Fields
// that are given come first, and so count.
func (c *class) save(path string, fields ...string) heard {
	return c.coach.post(path, append(fields, "title", "Week <3>", "opens", inHours(1), "due", inHours(3), "zone", "Australia/Brisbane",
		"problem", "floodit", "person", "2", "person", "3")...)
}

func (c *class) send(p *person, verdict tester.Verdict) int64 {
	return attempttest.Send(c.t, c.archive.Attempts, c.actors[p], "floodit", attempttest.Report(verdict)).ID
}

func (c *class) setHour(hours int) { c.ahead.Store(int64(time.Duration(hours) * time.Hour)) }

func (c *class) wantGrades(rows ...string) {
	c.t.Helper()
	var got []string
	for line := range strings.Lines(c.coach.get("/api/v1/assignments/1/grades").is(200).Body.String()) {
		cells := strings.Split(line, ",")
		got = append(got, strings.Join(append(cells[:4], cells[5:7]...), " "))
	}
	if want := append([]string{"\uFEFFperson solved solved_late attempts floodit_status floodit_attempts"}, rows...); fmt.Sprint(got) != fmt.Sprint(want) {
		c.t.Errorf("the grades are %q, want %q", got, want)
	}
}

func TestAttemptsCountFromTheOpeningAndAreLateAfterTheDueTime(t *testing.T) {
	c := newClass(t)
	c.save("/assignments").is(303)
	c.send(c.ana, tester.Accepted)
	c.wantGrades("Ana 0 0 0 untried 0", "Ben 0 0 0 untried 0")
	c.ana.get("/").is(200, "Week &lt;3&gt;", "Not open yet")

	c.setHour(2)
	c.send(c.ana, tester.WrongAnswer)
	last := c.send(c.ben, tester.WrongAnswer)
	c.send(c.outsider, tester.Accepted)
	c.wantGrades("Ana 0 0 1 tried 1", "Ben 0 0 1 tried 1")
	c.coach.get("/assignments/1").is(200, "a program that", attempttest.Explained, "2 students", fmt.Sprintf(`href="/attempts/%d"`, last))
	c.ana.get("/").is(200, "Wrong answer")
	c.send(c.ana, tester.Accepted)

	c.setHour(4)
	c.send(c.ana, tester.WrongAnswer)
	late := c.send(c.ben, tester.Accepted)
	c.wantGrades("Ana 1 0 3 solved 3", "Ben 0 1 2 late 2")
	c.ben.get("/assignments/1").is(200, "Solved late", "Past due")
	c.ben.get(fmt.Sprint("/attempts/", late)).is(200, "Late for")
	c.ana.get("/").is(200).lacks("Week")

	c.coach.post("/assignments/1/extensions", "person", "3", "due", inHours(2), "zone", "+10:00").is(400, "must end after")
	c.coach.post("/assignments/1/extensions", "person", "4", "due", inHours(5), "zone", "+10:00").is(404, "not in this assignment")
	c.coach.post("/assignments/1/extensions", "person", "3", "due", inHours(5), "zone", "+10:00").is(303)
	c.save("/assignments/1", "title", "Renamed").is(303)
	c.wantGrades("Ana 1 0 3 solved 3", "Ben 1 0 2 solved 2")
	c.ben.get("/assignments/1").is(200, "Renamed", "extended for you")
	c.coach.post("/assignments/1/extensions", "person", "3").is(303)
	c.wantGrades("Ana 1 0 3 solved 3", "Ben 0 1 2 late 2")
	c.coach.get("/api/v1/assignments/1/grades?format=jsonl").is(200, `{"person":"Ana","solved":1,`)
	c.coach.get("/api/v1/assignments/1/grades?format=xlsx").is(200, "PK")
}

func TestStudentsSeeOthersOnlyInASharedTable(t *testing.T) {
	c := newClass(t)
	c.save("/assignments", "opens", inHours(-1)).is(303)
	bens := fmt.Sprint("/attempts/", c.send(c.ben, tester.WrongAnswer))
	pages := []string{"/assignments/1", "/assignments/1/standings"}
	for _, page := range pages {
		c.ana.get(page).is(200).lacks("Ben")
		c.outsider.get(page).is(404)
	}
	c.outsider.get("/api/v1/assignments").is(200, `"assignments":[]`)
	c.save("/assignments/1", "opens", inHours(-1), "share_standings", "on").is(303)
	for _, page := range pages {
		c.ana.get(page).is(200, "Ben", "✗ 1 attempt").lacks(bens).lacks(attempttest.Explained).lacks("secret/01")
	}
}

func TestExplanationsAreHeldBackFromEveryStudent(t *testing.T) {
	c := newClass(t)
	c.save("/assignments", "explanations", "after-due").is(303)
	c.coach.post("/assignments/1/extensions", "person", "3", "due", inHours(5), "zone", "+10:00").is(303)
	ids := map[*person]int64{}
	for _, p := range []*person{c.ana, c.ben, c.outsider} {
		ids[p] = c.send(p, tester.WrongAnswer)
	}
	for hour, held := range map[int][]*person{0: {}, 2: {c.ana, c.ben, c.outsider}, 4: {c.ben}, 6: {}} {
		c.setHour(hour)
		for _, p := range held {
			for _, route := range []string{"/", "/assignments/1", "/attempts", "/api/v1/attempts", "/api/v1/attempts/export", "/problems/floodit"} {
				p.get(route).lacks(attempttest.Explained)
			}
		}
		for p, id := range ids {
			for _, route := range []string{"/attempts/%d", "/attempts/%d/result", "/api/v1/attempts/%d"} {
				route = fmt.Sprintf(route, id)
				c.coach.get(route).is(200, attempttest.Explained)
				if shown := strings.Contains(p.get(route).is(200).Body.String(), attempttest.Explained); shown == slices.Contains(held, p) {
					t.Errorf("at hour %d, %s shows %s the secret: %t", hour, route, c.actors[p].Name, shown)
				}
			}
		}
	}
}

func TestAProblemKeptForAnAssignmentIsUnseenUntilItOpens(t *testing.T) {
	c := newClass(t)
	c.coach.send("POST", "/api/v1/problems?name=sum.zip", "application/zip", bytes.NewReader(icpctest.Sum().Zip(t))).is(200)
	unseen := func() {
		t.Helper()
		c.ana.get("/problems/sum").is(404)
		for _, route := range []string{"/", "/problems", "/api/v1/problems", "/assignments/1", "/api/v1/assignments"} {
			c.ana.get(route).lacks(`/sum"`).lacks(`"sum"`)
		}
		c.coach.get("/problems/sum").is(200)
	}
	c.save("/assignments", "more_problems", "http://localhost:8080/problems/sum", "hide_problems", "on").is(303)
	unseen()
	c.coach.get("/problems/sum").is(200, "hides this problem until it opens")
	c.coach.get("/assignments/1/edit").is(200, `name="hide_problems" checked`)
	c.coach.post("/assignments/1/erase").is(303)
	c.ana.get("/problems/sum").is(200)
	c.coach.post("/problems/sum/hidden").is(303)
	c.setHour(2)
	unseen()

	c.save("/assignments", "problem", "sum", "opens", inHours(3), "due", inHours(5)).is(303)
	unseen()
	c.setHour(4)
	c.ana.get("/assignments/2").is(200, `/problems/sum"`)
	c.outsider.get("/problems/sum").is(404)
	c.guest().get("/problems/sum").is(404)
	for _, opens := range []int{3, 5} { // an edit, and then a postponement
		c.save("/assignments/2", "problem", "sum", "opens", inHours(opens), "due", inHours(7)).is(303)
	}
	unseen()
	c.setHour(6)
	c.coach.post("/assignments/2/erase").is(303)
	unseen()
}

func TestARefusedAssignmentKeepsItsForm(t *testing.T) {
	c := newClass(t)
	for message, fields := range map[string][]string{
		"needs a title":              {"title", " "},
		"must come after":            {"due", inHours(0)},
		"needs a date and a time":    {"opens", "31/03/2026"},
		"also ticked some":           {"people", "everyone"},
		"from 0 to 100.":             {"late_penalty", "101"},
		"points for Flood-It":        {"points.floodit", "ten"},
		"is not a time zone":         {"zone", "Brisbane"},
		"skip that due time":         {"zone", "Europe/Oslo", "due", "2030-03-31T02:30"},
		"no problem &#34;chess&#34;": {"more_problems", "chess"},
	} {
		c.save("/assignments", fields...).is(400, message, `value="floodit" checked`, `value="2" checked`)
	}
	c.coach.post("/assignments", "title", "All", "opens", inHours(0), "due", inHours(1), "problem", "floodit", "people", "everyone").is(303)
	c.wantGrades("Ana 0 0 0 untried 0", "Ben 0 0 0 untried 0", "outsider 0 0 0 untried 0")
}
