package browsertest_test

import (
	"context"
	"testing"

	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

func TestALivePageSaysWhenItsSessionHasEnded(t *testing.T) {
	pages := map[string]func(*browsertest.Site, *browsertest.Page){
		"searches": func(_ *browsertest.Site, p *browsertest.Page) { p.Go("/searches") },
		"submission": func(site *browsertest.Site, p *browsertest.Page) {
			p.Go(site.Submit("floodit", hardBoard()))
			p.Click("#search-button")
			p.WaitText(".cases", "moves so far")
		},
		"case": func(site *browsertest.Site, p *browsertest.Page) {
			p.Go(site.Submit("floodit", hardBoard()) + "/cases/1")
			p.Click("#search .primary")
			p.WaitText("#search", "Cancel")
		},
		"assignment": func(_ *browsertest.Site, p *browsertest.Page) {
			p.Go("/assignments")
			p.Click("main .primary")
			p.Type("[name=title]", "Week 1")
			p.Click("[value=floodit]")
			p.Click("main .primary")
			p.WaitText("#standings", "Ana")
		},
		"attempt": func(_ *browsertest.Site, p *browsertest.Page) {
			pasteAttempt(p, "int main() {}")
			p.WaitText("h1", "Attempt 1")
		},
	}
	for name, open := range pages {
		t.Run(name, func(t *testing.T) {
			site := serveClub(t, web.Options{Private: true}, "Ana")
			attempttest.Start(t, site.Archive.Attempts, func(ctx context.Context, _ judge.Job, _ func(judge.Outcome)) (judge.Outcome, error) {
				<-ctx.Done()
				return judge.Outcome{}, ctx.Err()
			})
			p := site.Open("/sign-in")
			signInAsCoach(p)
			open(site, p)

			p.ExpectError("status of 401")
			endSession(p)
			p.WaitText("#stopped", "no longer updates")
			p.Wait(`[...document.querySelectorAll("progress")].some((bar) => bar.checkVisibility())`, "false")
			p.Audit()
		})
	}
}

func TestALivePageGoesOnAfterSigningInElsewhere(t *testing.T) {
	site := serveClub(t, web.Options{Private: true})
	p := site.Open("/sign-in?next=/searches")
	signInAsCoach(p)
	p.ExpectError("status of 401")
	endSession(p)
	p.WaitText("#stopped", "no longer updates")

	browsertest.Eval[bool](p, `fetch("/sign-in", {method: "POST", body: new URLSearchParams({name: "coach", password: "`+coachPassword+`"})})
		.then(() => document.dispatchEvent(new Event("visibilitychange")))`)
	p.Wait(`document.querySelector("#stopped")`, "null")
}
