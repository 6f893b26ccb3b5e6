package web_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/clics/clicstest"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/web"
)

func (c *class) importContest(fields ...string) heard {
	body, contentType := multipartOf(fields...)
	return c.coach.send("POST", "/contests/import", contentType, strings.NewReader(body))
}

func (c *class) importWithProblem(fields ...string) heard {
	files := icpctest.Sum().Under("cup/problems/sum").With(icpctest.Files{"cup/event-feed.ndjson": clicstest.Feed, "cup/submissions/1/files.zip": "no zip"})
	return c.importContest(append(fields, "package@cup.zip", string(files.Zip(c.t)))...)
}

const realStandings = "1 Owls 2 80, 2 <b>Bats</b> 1 5, 3 '=Cats 0 0"

func TestImportingAContestAgain(t *testing.T) {
	c := newClass(t)
	c.importContest("package@feed", clicstest.Start+clicstest.End[:30]).is(400, "line 15: it is cut short")
	c.guest().get("/contests").is(200).lacks("Spring Cup")

	c.importContest("package@feed", clicstest.Start).is(200, "Added", "ends at line 14, in minute 10 of 60")
	c.guest().get("/contests/1").is(200, "feed stops in minute 10", "&lt;b&gt;Bats", "cannot be sat").lacks("<b>Bats")
	c.guest().get("/api/v1/contests/1/standings").with("Standings-Final", "false")
	c.importContest("package@feed", clicstest.Feed).is(200, "Updated")
	c.importContest("package@feed", clicstest.Start).is(409, "fuller copy")
	public := strings.Replace(clicstest.Feed, `"4","judgement_type_id":"AC"`, `"4"`, 1)
	c.importContest("package@feed", public).is(409, "fuller copy")
	talkative := clicstest.Start + strings.Repeat(`{"type":"state","data":{}}`+"\n", 20)
	c.importContest("package@feed", talkative, "package@sum.zip", string(icpctest.Sum().Zip(t))).is(409, "fuller copy")
	c.coach.get("/problems/sum").is(404)
	c.importWithProblem().is(200, "Updated", "label of problem B", "gets the package sum by its folder")
	c.importContest("package@feed", clicstest.Feed).is(200, "Unchanged", "label of problem B")
	wantStandings(t, c.guest(), "1/standings", realStandings)
	c.guest().get("/api/v1/contests/1/standings?format=json").is(200, `"total_time":"1:20:00.000"`).with("Standings-Final", "true")
	c.guest().get("/api/v1/contests/1/standings?format=xlsx").is(200, "PK")
	c.coach.get("/contests/1/reveal?step=1").is(200, "Owls solved B, and is ranked 1.")

	// Its teams are not accounts, and it is nobody's work.
	for _, page := range []string{"/people", "/assignments", "/grades"} {
		c.coach.get(page).is(200).lacks("Owls").lacks("Spring Cup")
	}
	c.coach.get("/assignments/1/edit").is(404)
	c.coach.post("/contests/1/erase").is(303)
	c.importContest("package@feed", clicstest.Feed).is(200, "Added", "/contests/2")
}

func TestASittingFollowsItsOwnClock(t *testing.T) {
	c := newClass(t)
	c.importWithProblem().is(200)
	c.ana.post("/contests/1/sit").is(303)
	c.ahead.Store(int64(8 * time.Minute))
	c.ana.post("/contests/1/sit").is(303) // from an old tab
	send := func(p *person, verdict tester.Verdict) string {
		return fmt.Sprint("/attempts/", attempttest.Send(t, c.archive.Attempts, c.actors[p], "sum", attempttest.Report(verdict)).ID)
	}
	wrong := send(c.ana, tester.WrongAnswer)
	c.ana.get(wrong).is(200).lacks(attempttest.Explained)
	c.ben.get(send(c.ben, tester.WrongAnswer)).is(200, attempttest.Explained)
	send(c.ana, tester.Accepted)

	c.handler = web.New(c.open(), web.Options{}) // a restart
	wantStandings(t, c.ana, "1/standings?view=sittings&minute=60", "1 <b>Bats</b> 1, 2 Ana 1, 2 '=Cats 0, 2 Owls 0")
	wantStandings(t, c.ana, "1/standings", "1 <b>Bats</b> 1, 2 '=Cats 0, 2 Owls 0")
	c.ana.get("/contests/1/replay?minute=60").is(200, "Sitting, unofficial").lacks("★ 50")
	wantStandings(t, c.ben, "1/standings?view=sittings", realStandings)

	c.setHour(2)
	c.ana.get("/contests/1").is(200, "★ 50", "Why it failed", attempttest.Explained)
	wantStandings(t, c.ana, "1/standings", realStandings)
	start := c.ana.get("/contests/1").find(`\d{16}`)
	c.ben.post("/contests/1/sittings/cancel", "person", "2", "start", start).is(403)
	c.ana.post("/contests/1/sittings/cancel", "person", "2", "start", start).is(303)
	c.ana.get("/contests/1").is(200, "Sit this contest")
}

func TestAClassSitsAContestWithHiddenProblems(t *testing.T) {
	c := newClass(t)
	c.importWithProblem("hidden", "true").is(200)
	c.ana.post("/contests/1/sit").is(403, "hidden problems")
	c.coach.post("/groups", "name", "Club").is(303)
	c.coach.post("/groups/1", "person", "2", "person", "3").is(303)
	c.coach.post("/contests/1/sittings", "group", "1", "start", inHours(-1), "zone", "+10:00").is(400, "has passed")
	c.coach.post("/contests/1/sittings", "group", "1", "start", inHours(5), "zone", "+10:00").is(303)
	c.coach.post("/contests/1/sittings", "group", "1", "start", inHours(1), "zone", "+10:00").is(303)
	c.ana.get("/problems/sum").is(404)
	c.ana.get("/contests/1").is(200, "Not started").lacks("★ 5")
	c.ahead.Store(int64(30 * time.Minute))
	c.coach.get("/contests/1/projector?view=sittings").is(200, "Not started").lacks("★ 5")

	c.setHour(1)
	attempttest.Send(t, c.archive.Attempts, c.actors[c.ben], "sum", attempttest.Report(tester.Accepted))
	for _, p := range []*person{c.ana, c.coach} {
		wantStandings(t, p, "1/standings?view=sittings", "1 Ben 1, 1 <b>Bats</b> 0, 1 '=Cats 0, 1 Owls 0, 1 Ana 0")
	}
	c.outsider.get("/problems/sum").is(404)
	c.ana.post("/contests/1/sittings/cancel", "person", "2").is(403)
	c.coach.post("/contests/1/sittings", "group", "1", "zone", "UTC").is(409, "already begun")
}

func TestSittingAContestThatWasHeldHere(t *testing.T) {
	c := newClass(t)
	c.hold("/assignments", "freeze", "0", "public_scoreboard", "on").is(303)
	c.setHour(2)
	c.send(c.ana, tester.Accepted)
	c.coach.post("/contests/1/messages", "text", "Mind the corner").is(303)
	c.setHour(4)
	c.coach.post("/contests/1/messages", "text", "Ana wins").is(303)
	c.outsider.get("/problems/floodit").is(200, "Solved by")
	c.outsider.post("/contests/1/sit").is(303)
	c.outsider.get("/problems/floodit").is(200).lacks("Solved by")
	c.coach.post("/contests/1/messages", "text", "Lunch is late").is(303)
	c.send(c.outsider, tester.Accepted)
	c.outsider.get("/contests/1").is(200, "You are ranked 1").lacks("★ 6").lacks("Mind the corner")
	c.ahead.Add(int64(70 * time.Minute))
	c.outsider.get("/contests/1").is(200, "★ 6", "Mind the corner", "Lunch is late").lacks("Ana wins")
	wantStandings(t, c.coach, "1/standings", "1 Ana 1, 2 Ben 0")
	c.wantGrades("Ana 1 0 1 solved 1", "Ben 0 0 0 untried 0")
	c.setHour(7)
	c.outsider.get("/contests/1").is(200, "Ana wins")
	c.outsider.get("/problems/floodit").is(200, "Solved by")
}

func TestASittingDoesNotOpenAContestThatWasMoved(t *testing.T) {
	c := newClass(t)
	c.hold("/assignments", "freeze", "0", "public_scoreboard", "on").is(303)
	c.setHour(4)
	c.outsider.post("/contests/1/sit").is(303)
	c.hold("/assignments/1", "opens", inHours(24), "due", inHours(26)).is(303)
	c.outsider.get("/contests/1").is(404)

	c.hold("/assignments/1").is(303) // the date was a slip
	c.coach.get("/contests/1/sittings").is(200, "outsider")
	c.outsider.get("/contests/1").is(200)

	c.hold("/assignments/1", "opens", inHours(24), "due", inHours(26), "freeze", "0", "public_scoreboard", "on").is(303)
	c.setHour(27)
	c.coach.get("/contests/1/sittings").is(200).lacks("outsider")
	c.outsider.post("/contests/1/sit").is(303)
	c.coach.get("/contests/1/sittings").is(200, "outsider")
}

func TestSittingWithoutAccounts(t *testing.T) {
	s := newJudgingSite(t)
	s.post("/api/v1/contests", "package@feed", clicstest.Feed, "package@sum.zip", string(icpctest.Sum().Zip(t))).is(200)
	s.post("/contests/1/sit").is(200).has("1 h left")
	s.setClock("2026-03-31T12:06:00Z")
	attempttest.Send(t, s.archive.Attempts, account.Keeper, "sum", attempttest.Report(tester.Accepted))
	s.get("/contests/1").has("You are ranked 2").lacks("★ 50")
	s.get("/api/v1/contests/1/standings").has("1,Owls,2,80")
}
