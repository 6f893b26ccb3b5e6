package web_test

import (
	"bytes"
	"context"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/web"
)

func TestAnOldTabUndoesNothingUnasked(t *testing.T) {
	c := newClass(t)
	opens, due := inHours(1), inHours(3)
	save := func(fields ...string) heard {
		return c.save("/assignments/1", append(fields, "opens", opens, "due", due)...)
	}
	c.save("/assignments", "opens", opens, "due", due).is(303)
	c.coach.get("/assignments/1/edit").is(200, `name="revision" value="1"`, `value="Australia/Brisbane"`, due)
	c.ana.get("/assignments/1").is(200, due[len(due)-5:]+" in Australia/Brisbane")

	newer := []string{"revision", "1", "title", "Newer", "person", "4"}
	save(newer...).is(303)
	save(newer...).is(303) // a second click
	c.coach.post("/assignments/1/extensions", "person", "4", "due", inHours(5), "zone", "+10:00").is(303)
	save("revision", "1").is(409, "would replace its title and people", `name="revision" value="2"`, "Week &lt;3&gt;")
	c.outsider.get("/assignments/1").is(200, "Newer")

	save("revision", "2").is(303)
	c.outsider.get("/assignments/1").is(404)
	save("revision", "3", "person", "4").is(303)
	c.outsider.get("/assignments/1").is(200, "extended for you")
}

func TestAGroupsAssignmentIncludesLaterMembers(t *testing.T) {
	c := newClass(t)
	c.coach.post("/groups", "name", "Lab <1>").is(303).with("Location", "/groups/1")
	c.coach.post("/assignments", "title", "Week", "opens", inHours(-1), "due", inHours(1), "zone", "+10:00", "problem", "floodit", "group", "1").is(303)
	c.ana.get("/assignments/1").is(404)
	c.coach.post("/groups/1", "person", "2").is(303)
	c.coach.post("/groups/1", "person", "3").is(303) // from a tab that does not know of Ana
	c.wantGrades("Ana 0 0 0 untried 0", "Ben 0 0 0 untried 0")
	c.coach.post("/groups/1", "was", "2", "was", "3", "person", "3").is(303)
	c.wantGrades("Ben 0 0 0 untried 0")
	c.coach.post("/groups/1/erase").is(409, "still in Week", "Lab &lt;1&gt;")
	c.coach.get("/assignments/1/copy").is(200, "Copy of Week", `name="group" value="1" checked`, `action="/assignments"`)
	c.coach.get("/grades?group=1").is(200, "Ben").lacks("Ana")
}

func TestTheGradebookAndItsExports(t *testing.T) {
	c := newClass(t)
	_, err := c.archive.Accounts.Import(t.Context(), account.Keeper,
		[]byte("Student,ID,SIS User ID,SIS Login ID,Section\nAna,51,007,ana,Monday\nBen,52,008,ben,Monday\n"), "", 1)
	c.must(err)
	c.save("/assignments", "title", "=Week", "opens", inHours(-1), "due", inHours(1), "points.floodit", "200", "late_penalty", "25").is(303)
	c.save("/assignments", "title", "=Week", "opens", inHours(-1), "due", inHours(9), "points.floodit", "10").is(303)
	c.save("/assignments", "title", "Exam", "opens", inHours(20), "due", inHours(21)).is(303)
	c.send(c.ben, tester.JudgeError)
	c.setHour(2)
	c.send(c.ana, tester.WrongAnswer)
	c.send(c.ana, tester.Accepted)

	c.ben.get("/").is(200, "Waiting").lacks("Not tried")
	c.coach.get("/assignments/1").is(200, "Waiting", "Grades are incomplete")
	c.coach.get("/api/v1/assignments/1/grades?format=jsonl").is(200, `"floodit_status":"waiting"`, `"waiting":["floodit"]`, `"floodit_points":150`).with("Grades-Incomplete", "true")
	c.coach.get("/grades").is(200, "Grades are incomplete", "<b>160</b>", "of 210", "not open yet")
	c.ana.get("/grades").is(200, "<b>160</b>").lacks("Ben").lacks("could not judge")
	c.outsider.get("/grades").is(200).lacks("Week")
	for format, want := range map[string]string{
		"csv": `person,full_name,student_number,login,email,canvas_id,groups,points,max_points,waiting,outdated,'=Week,'=Week #2,Exam
Ana,Ana,007,ana,,51,Monday,160,210,,,150,10,
Ben,Ben,008,ben,,52,Monday,0,210,"'=Week, '=Week",,0,0,
outsider,,,,,,,0,0,,,,,
`,
		"canvas": `Student,ID,SIS User ID,SIS Login ID,Section,'=Week,'=Week #2,Exam
Points Possible,,,,,200,10,100
Ana,51,007,ana,Monday,150,10,
Ben,52,008,ben,Monday,,,
outsider,,,,,,,
`,
		"moodle": `Full name,ID number,Username,Email address,'=Week,'=Week #2,Exam
Ana,007,ana,,75,100,
Ben,008,ben,,,,
`,
	} {
		reply := c.coach.get("/api/v1/grades?format=" + format).is(200)
		if got := reply.Body.String(); got != "\uFEFF"+strings.ReplaceAll(want, "\n", "\r\n") || !strings.Contains(reply.Header().Get("Content-Disposition"), "-incomplete.csv") {
			t.Errorf("%s, %s:\n%s\nwant:\n%s", format, reply.Header().Get("Content-Disposition"), got, want)
		}
	}
	c.coach.get("/grades").is(200, "leaves out 1 student with no identifier")
	_, err = c.archive.Accounts.Import(t.Context(), account.Keeper, []byte("Name,Username\noutsider,out\n"), "", 1)
	c.must(err)
	c.coach.get("/api/v1/grades?format=moodle").is(200, "\noutsider,(none),out,,")
	c.coach.get("/api/v1/grades?format=xlsx").is(200, "PK")
	c.coach.get("/api/v1/grades?format=pdf").is(400, "canvas, moodle")
}

func TestScoresAndAReplacedPackage(t *testing.T) {
	c := newClass(t)
	add := func(files icpctest.Files) {
		c.coach.send("POST", "/api/v1/problems?name=sum.zip", "application/zip", bytes.NewReader(files.Zip(t))).is(200)
	}
	files := icpctest.Sum()
	add(files)
	c.save("/assignments", "opens", inHours(-1), "problem", "sum", "points.sum", "10").is(303)
	for _, score := range []float64{30, 20} {
		report := attempttest.Report(tester.WrongAnswer)
		report.Points, report.MaxPoints = &score, new(50.0)
		attempttest.Send(t, c.archive.Attempts, c.actors[c.ana], "sum", report)
	}
	c.ana.get("/assignments/1").is(200, "30 of 50", "for 6 of 110 points").lacks("†")
	c.coach.get("/api/v1/assignments/1/grades?format=jsonl").is(200, `"sum_status":"partial"`, `"sum_points":6,"sum_score":30`)

	files["data/secret/new.in"], files["data/secret/new.ans"] = "20 22\n", "42\n"
	add(files)
	for _, page := range []string{"/assignments/1", "/grades"} {
		c.coach.get(page).is(200, "Judged by an older version")
	}
	c.coach.post("/assignments/1/rejudge").is(303).with("Location", "/rejudges/1")
	for id := range int64(2) {
		attempttest.Await(t, c.archive.Attempts, account.Keeper, id+1)
	}
	c.coach.get("/grades").is(200, "<b>6</b>").lacks("†")
}

func TestARejudgeListsTheGradesThatChanged(t *testing.T) {
	t.Parallel()
	c := &class{club: newClub(t, web.Options{})}
	var stricter atomic.Bool // the second attempt of each person then fails
	attempttest.Start(t, c.archive.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		if stricter.Load() && job.ID() > 2 {
			job.Source = attempttest.Source(attempttest.Report(tester.WrongAnswer))
		}
		return attempttest.Work(ctx, job, progress)
	})
	c.coach = c.cast("admin")
	ana, ben := account.ActorOf(c.add("Ana", false)), account.ActorOf(c.add("Ben", false))
	c.coach.post("/assignments", "title", "Week", "opens", inHours(1), "due", inHours(3), "zone", "+10:00", "problem", "floodit", "people", "everyone").is(303)

	// Ana's first solution comes before the opening, so only Ben still has one that counts.
	for i, by := range []account.Actor{ana, ben, ana, ben} {
		report := attempttest.Report(tester.Accepted)
		report.Notes = []string{strconv.Itoa(i)} // so that no source is sent twice
		attempttest.Send(t, c.archive.Attempts, by, "floodit", report)
		c.setHour(2)
	}
	stricter.Store(true)
	c.coach.post("/rejudges", "problem", "floodit").is(303)
	for id := range int64(4) {
		attempttest.Await(t, c.archive.Attempts, account.Keeper, id+1)
	}
	c.coach.get("/rejudges/1").is(200, "1 grade changed", "Ana", "from 100 to <b>0</b> points").lacks("Ben")
}
