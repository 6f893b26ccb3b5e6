package browsertest_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

const canvasRoster = `Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
"Silva, Ana",51,007,asilva,Monday
"Ito, Ben",52,008,bito,Monday
`

// fill sets fields, given as names and values in turn. Keys would not do for a date.
func fill(p *browsertest.Page, fields ...string) {
	for i := 0; i < len(fields); i += 2 {
		value, _ := json.Marshal(fields[i+1])
		browsertest.Eval[string](p, fmt.Sprintf(`document.querySelector('main [name="%s"]').value = %s`, fields[i], value))
	}
}

func importRoster(t *testing.T, coach *browsertest.Page, roster, want string) {
	coach.Go("/people")
	chooseFile(t, coach, "#roster [type=file]", "roster.csv", roster)
	coach.Click("#roster .primary")
	coach.WaitText("[role=status]", want)
}

// The term has a week that is past due, one that is open, and a hidden exam. All three
// have the hidden problem "sum".
func TestATermFromRosterToExport(t *testing.T) {
	site := serveClub(t, web.Options{})
	attempttest.Start(t, site.Archive.Attempts, attempttest.Work)
	source, err := load.Open(icpctest.Sum().Dir(t, "sum"))
	if err == nil {
		defer source.Close()
		_, err = site.Archive.Catalog.Add(t.Context(), account.Keeper, catalog.AddOptions{Hidden: true}, source)
	}
	if err != nil {
		t.Fatal(err)
	}
	inHours := func(n time.Duration) string { return time.Now().UTC().Add(n * time.Hour).Format("2006-01-02T15:04") }

	coach := site.Open("/sign-in")
	signInAsCoach(coach)
	importRoster(t, coach, canvasRoster, "2 new accounts")
	coach.Audit()
	link := browsertest.Eval[string](coach, `document.querySelector("#links code").textContent`)
	browsertest.Eval[any](coach, `void setTimeout(() => location.reload())`)
	coach.WaitText("[role=status]", "0 new accounts")

	save := func(title string) {
		fill(coach, "title", title, "zone", "UTC")
		coach.Click("main .primary")
		coach.WaitText(".assignment-title", title)
	}
	coach.Go("/assignments/new")
	coach.Click("[name=problem][value=sum]")
	coach.Click("[name=group]")
	fill(coach, "opens", inHours(-200), "due", inHours(-30), "points.sum", "10", "late_penalty", "10")
	coach.Audit()
	save("Week 1")
	coach.Click(`[href$="/copy"]`)
	coach.WaitText("h1", "Set an assignment")
	coach.Click("[name=problem][value=floodit]")
	fill(coach, "opens", inHours(-48), "due", inHours(48), "points.floodit", "30")
	save("Week 2")
	coach.Go("/assignments/1/copy")
	coach.Click("[name=hide_problems]")
	coach.Click("[value=after-due]")
	save("Exam")

	ana := site.Open(strings.TrimPrefix(link, site.URL))
	ana.Type("[name=password]", coachPassword)
	ana.Type("[name=again]", coachPassword)
	ana.Click("main .primary")
	ana.WaitText(".due-work", "Exam")
	send := func(id int64, slug string, verdict tester.Verdict) {
		ana.Go("/problems/" + slug)
		chooseFile(t, ana, "[data-attempt] [type=file]", "main.cpp", string(attempttest.Source(attempttest.Report(verdict))))
		ana.Click("[data-attempt] .primary")
		ana.WaitText("h1", fmt.Sprint("Attempt ", id))
		attempttest.Await(t, site.Archive.Attempts, account.Keeper, id)
	}
	send(1, "sum", tester.Accepted)
	send(2, "floodit", tester.JudgeError)
	ana.Go("/")
	ana.WaitText(".due-work", "Waiting")
	ana.Audit()
	coach.Go("/assignments/2")
	coach.WaitText("#doubts", "Grades are incomplete")
	coach.Audit()
	send(3, "floodit", tester.Accepted)
	coach.Wait(`document.querySelector("#doubts").hidden`, "true")

	importRoster(t, coach, canvasRoster+`"Ng, Cy",53,009,cng,Monday`, "1 new account, and 2 already here")
	coach.Go("/people")
	coach.Audit()
	coach.Click("#groups a")
	coach.WaitText("h1", "Monday")
	coach.Audit()
	coach.Go("/grades")
	coach.WaitText("#grades", "Cy Ng")
	coach.Audit()
	coach.Click(".menu summary")
	coach.Wait(`[...document.querySelectorAll(".menu a")].every((link) => {
		const box = link.getBoundingClientRect();
		return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === link;
	})`, "true") // the table's headings cover no format
	got := browsertest.Eval[string](coach, `fetch(document.querySelector('.menu [href$="canvas"]').href).then((reply) => reply.text())`)
	want := `Student,ID,SIS User ID,SIS Login ID,Section,Week 1,Week 2,Exam
Points Possible,,,,,10,40,10
Ana Silva,51,007,asilva,Monday,8,40,
Ben Ito,52,008,bito,Monday,0,0,
Cy Ng,53,009,cng,Monday,0,0,
`
	if got = strings.ReplaceAll(got, "\r", ""); got != want {
		t.Errorf("the export is\n%s\nwant\n%s", got, want)
	}
}
