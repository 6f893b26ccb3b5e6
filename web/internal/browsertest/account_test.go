package browsertest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

const coachPassword = "four words of mine"

// serveClub returns a site with the admin "coach" and some members, all with coachPassword.
func serveClub(t *testing.T, options web.Options, members ...string) *browsertest.Site {
	site := browsertest.Serve(t, options)
	for _, name := range append([]string{"coach"}, members...) {
		if _, err := site.Archive.Accounts.Add(t.Context(), account.Keeper, name, coachPassword, name == "coach"); err != nil {
			t.Fatal(err)
		}
	}
	return site
}

// endSession signs out without leaving the page.
func endSession(p *browsertest.Page) {
	browsertest.Eval[string](p, `fetch("/sign-out", {method: "POST", redirect: "manual"}).then((reply) => reply.type)`)
}

func signInAsCoach(p *browsertest.Page) {
	p.WaitText("h1", "Sign in")
	p.Type("[name=name]", "coach")
	p.Type("[name=password]", coachPassword)
	p.Click("main .primary")
	p.WaitText(".account-corner", "coach")
}

func TestACoachInvitesAStudent(t *testing.T) {
	site := serveClub(t, web.Options{})
	coach := site.Open("/")
	coach.Click("main .primary")
	coach.WaitText("h1", "Sign in")
	coach.Audit()
	signInAsCoach(coach)
	coach.Go("/people")
	coach.Click("main .primary")
	coach.WaitText(".secret pre", "/join/")
	link := browsertest.Eval[string](coach, `document.querySelector(".secret pre").textContent`)

	student := site.Open(strings.TrimPrefix(link, site.URL))
	student.Audit()
	student.Type("[name=name]", strings.Repeat("student", 9))
	student.Type("[name=password]", coachPassword)
	student.Type("[name=again]", coachPassword)
	student.Click("main .primary")
	student.WaitText(".account-corner", "student")
	student.Go("/account")
	student.Click("[action='/account/tokens'] button")
	student.WaitText(".secret pre", "archive_")
	student.WaitText(".entries p", "· ends ")
	student.Audit()

	coach = site.Open("/sign-in?next=/people")
	signInAsCoach(coach)
	coach.Click("[value=reset]")
	coach.WaitText(".secret", "New password for student")
	coach.Audit()
}

func TestAPasteOutlivesItsSession(t *testing.T) {
	p := serveClub(t, web.Options{}).Open("/sign-in")
	signInAsCoach(p)
	p.Type("#text", "1\r2\r12\r34")
	endSession(p)
	p.ExpectError("status of 401")
	p.Click(".upload .primary")
	signInAsCoach(p)
	p.WaitText("h1", "Send it again")
	p.Audit()
	p.Click("main .primary")
	p.WaitText(".submission-head", "Solved")
}

func TestAPrivateClubOnASharedComputer(t *testing.T) {
	site := serveClub(t, web.Options{Private: true}, strings.Repeat("W", 64))
	path := site.SubmitSample("floodit")
	p := site.Open("/sign-in?next=/people")
	p.ExpectError("status of 401")
	signInAsCoach(p)

	p.Click("[value=reset]")
	p.WaitText(".secret pre", "/join/")
	link := browsertest.Eval[string](p, `document.querySelector(".secret pre").textContent`)
	leave(p, "location.reload()")
	p.WaitText(".secret pre", link)
	p.Wait(fmt.Sprintf("fetch(%q).then(reply => window.linkStatus = reply.status) && window.linkStatus", link), "200")
	p.Audit()
	p.Click("[popovertarget=promote-2]")
	p.WaitText("#promote-2", "an admin?")
	p.Audit()
	p.Click("[value=promote]")
	p.WaitText("[popovertarget=demote-2]", "Make member")

	// A pasted output outlives the session, and the empty file box is no output.
	p.Go(path)
	p.Type("[name=answer_text]", strings.Join(strings.Fields(site.Archive.Puzzles[0].Describe().SampleOutput), " "))
	endSession(p)
	p.Click(".check button")
	signInAsCoach(p)
	p.Click("main .primary")
	p.WaitText(".submission-head", "Accepted")

	seen := []string{"/submissions", path, path + "/cases/1"}
	for _, page := range seen {
		p.Go(page)
	}
	p.Click(".account-corner button")
	p.WaitText("h1", "Sign in")
	for _, page := range slices.Backward(seen) {
		leave(p, "history.back()")
		p.Wait(`location.pathname + " " + document.querySelector("h1")?.textContent`, page+" Sign in")
	}
	for _, file := range []string{path + "/cases/1/thumbnail.svg", "/api/v1" + path + "/input"} {
		p.Go(file)
		p.WaitText("h1", "Sign in")
	}
}
