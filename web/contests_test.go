package web_test

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// hold saves a contest for Ana and Ben, from an hour on to three hours on, whose last hour is frozen.
func (c *class) hold(path string, fields ...string) heard {
	return c.save(path, append(fields, "ranking", "icpc", "freeze", "60", "penalty_minutes", "20")...)
}

// standings returns the first columns of a contest's standings, as a person gets them.
func (p *person) standings(t *testing.T, query string, columns int) string {
	t.Helper()
	var rows []string
	for line := range strings.Lines(p.get("/api/v1/contests/" + query).is(200).Body.String()) {
		rows = append(rows, strings.Join(strings.Split(line, ",")[:columns], " "))
	}
	return strings.Join(rows[1:], ", ")
}

func wantStandings(t *testing.T, p *person, query, want string) {
	t.Helper()
	columns := len(strings.Fields(strings.Split(want, ",")[0]))
	if got := p.standings(t, query, columns); !regexp.MustCompile("^" + want + "$").MatchString(got) {
		t.Errorf("%s is %q, want %q", query, got, want)
	}
}

func TestAContestFromStartToPractice(t *testing.T) {
	c := newClass(t)
	c.hold("/assignments", "freeze", "121").is(400, "from 0 to the contest&#39;s 120")
	c.hold("/assignments").is(303).with("Location", "/contests/1")
	c.coach.get("/assignments/1/edit").is(200, `value="icpc" selected`, `name="freeze" value="60"`)
	c.ana.get("/assignments/1").is(303).with("Location", "/contests/1")
	c.ana.get("/contests/1").is(200, "Not started", "2 h · ICPC rules").lacks("Flood-It")
	c.outsider.get("/contests/1").is(404)
	c.guest().get("/api/v1/contests").is(200, `"contests":[]`)
	c.send(c.ben, tester.Accepted) // before the start

	c.setHour(1)
	c.send(c.ana, tester.CompileError)
	wrong := fmt.Sprint("/attempts/", c.send(c.ana, tester.WrongAnswer))
	c.send(c.ana, tester.Accepted)
	c.send(c.ben, tester.JudgeError)
	c.ana.get(wrong).is(200).lacks(attempttest.Explained)
	wantStandings(t, c.ben, "1/standings", "1 Ana 1 2[01] 0, 2 Ben 0 0 1")

	c.setHour(2)
	c.send(c.ben, tester.Accepted)
	c.ben.get("/contests/1").is(200, "Frozen.", "Solved</span>")
	c.coach.get("/contests/1").is(200, "Frozen.").lacks(`class="good">✓ 6`) // it may be on a projector
	c.ben.get("/contests/1?view=jury").is(403)
	wantStandings(t, c.ana, "1/standings", "1 Ana 1 2[01] 0, 2 Ben 0 0 2")
	wantStandings(t, c.coach, "1/standings", "1 Ana 1 2[01] 0, 2 Ben 1 6[01] 1")
	c.coach.post("/contests/1/unfreeze").is(409)
	c.coach.post("/assignments/1/extensions", "person", "3", "due", inHours(5), "zone", "+10:00").is(400, "ends for everyone at once")

	c.setHour(3)
	c.ana.get(wrong).is(200, attempttest.Explained)
	c.ana.get("/contests/1").is(200, "Ended, still frozen", wrong, "Why it failed", attempttest.Explained)
	c.ana.post("/contests/1/sit").is(409)
	c.coach.get("/contests/1/reveal?step=1").is(200, "Ben solved A, and is ranked 2.")
	wantStandings(t, c.ana, "1/standings", "1 Ana 1, 2 Ben 0")
	c.coach.post("/contests/1/unfreeze").is(303)
	wantStandings(t, c.ana, "1/standings", "1 Ana 1, 2 Ben 1")
	wantStandings(t, c.ana, "1/standings?minute=30", "1 Ana 1, 2 Ben 0")

	// Moving the end on freezes it again.
	c.hold("/assignments/1", "due", inHours(4), "freeze", "120").is(303)
	wantStandings(t, c.ana, "1/standings", "1 Ana 1, 2 Ben 0")
}

func TestPointsRankAContestByIOIRules(t *testing.T) {
	c := newClass(t)
	c.hold("/assignments", "ranking", "ioi", "opens", inHours(-1), "points.floodit", "200").is(303)
	for _, score := range []float64{30, 20} {
		report := attempttest.Report(tester.WrongAnswer)
		report.Points, report.MaxPoints = &score, new(50.0)
		attempttest.Send(t, c.archive.Attempts, c.actors[c.ben], "floodit", report)
	}
	c.setHour(4)
	c.send(c.ana, tester.Accepted) // for practice
	wantStandings(t, c.ana, "1/standings", "1 Ben 120, 2 Ana 0")
}

// Every reply must be the same whether a frozen attempt is wrong or right.
func TestNoRouteTellsAFrozenVerdict(t *testing.T) {
	c := newClass(t)
	c.stopJudging()
	var accept atomic.Bool
	attempttest.Start(t, c.archive.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		if accept.Load() {
			job.Source = attempttest.Source(attempttest.Report(tester.Accepted))
		}
		return attempttest.Work(ctx, job, progress)
	})
	c.hold("/assignments", "public_scoreboard", "on").is(303)
	c.hold("/assignments", "public_scoreboard", "on", "ranking", "ioi", "freeze", "0").is(303) // these count the same attempts
	c.save("/assignments", "share_standings", "on").is(303)
	c.setHour(2)
	frozen := c.send(c.ben, tester.WrongAnswer)
	c.setHour(4)

	changeByThemselves := []string{"/metrics", "/account", "/api/v1/export", "/problems/:slug/input"} // and know of no attempt
	formKey := regexp.MustCompile(`name="form_key" value="\w+"`)
	readAll := func(p *person) map[string]string {
		replies := map[string]string{}
		for _, r := range c.handler.(*echo.Echo).Routes() {
			if r.Method != http.MethodGet || slices.Contains(changeByThemselves, r.Path) {
				continue
			}
			for _, id := range []string{"1", "2", "3"} {
				for _, query := range []string{"", "?format=json&minute=999&step=9", "?view=sittings&person=Ben&verdict=accepted", "?view=jury"} {
					path := regexp.MustCompile(`:\w+|\*`).ReplaceAllString(strings.ReplaceAll(r.Path, ":slug", "floodit"), id) + query
					if _, read := replies[path]; !read {
						replies[path] = formKey.ReplaceAllString(p.get(path).Body.String(), "")
					}
				}
			}
		}
		return replies
	}
	readers := map[string]*person{"a contestant": c.ana, "a guest": c.guest()}
	before := map[string]map[string]string{}
	for role, p := range readers {
		before[role] = readAll(p)
	}
	accept.Store(true)
	c.coach.post(fmt.Sprintf("/attempts/%d/rejudge", frozen)).is(303)
	if d := attempttest.Await(t, c.archive.Attempts, account.Keeper, frozen); d.Verdict != tester.Accepted {
		t.Fatal(d.Verdict)
	}
	for role, p := range readers {
		for path, body := range readAll(p) {
			if body != before[role][path] {
				t.Errorf("%s tells %s of a frozen verdict", path, role)
			}
		}
	}

	c.coach.post("/contests/1/unfreeze").is(303)
	c.guest().get("/problems/floodit").is(200, "Fastest accepted", "Ben")
	c.ana.get("/assignments/3").is(200, "✓ Solved")
	wantStandings(t, c.guest(), "2/standings", "1 Ben 100, 2 Ana 0")
}

func TestQuestionsAndAnnouncements(t *testing.T) {
	c := newClass(t)
	c.hold("/assignments", "opens", inHours(-1), "public_scoreboard", "on").is(303)
	for range 2 {
		c.coach.post("/contests/1/messages", "form_key", "k", "text", "Lunch <now>").is(303)
	}
	if n := strings.Count(c.ben.get("/contests/1").Body.String(), "Lunch &lt;now&gt;"); n != 1 {
		t.Errorf("the announcement is there %d times", n)
	}
	c.ben.get("/problems/floodit").is(200, "left · Announcement: Lunch &lt;now&gt;")
	c.guest().get("/contests/1").is(200).lacks("Lunch")
	c.outsider.post("/contests/1/messages", "text", "Hello").is(403)
	c.ana.post("/contests/1/messages", "text", strings.Repeat("long ", 500)).is(400, "long long")

	c.ana.post("/contests/1/messages", "subject", "A: Flood-It", "text", "Is n ever 0?").is(303)
	c.coach.get("/contests/1").is(200, "Ana asks", "Is n ever 0?", "/contests/1/messages/2")
	c.coach.post("/contests/1/messages/2", "answer", "Never.").is(303)
	c.ana.get("/contests/1").is(200, "Never.", "Answered privately")
	c.ben.get("/contests/1").is(200).lacks("ever 0").lacks("Never.")
	c.coach.post("/contests/1/messages/2", "answer", "Never.", "public", "on").is(303)
	c.ben.get("/contests/1").is(200, "ever 0", "Never.").lacks("Ana asks")
}
