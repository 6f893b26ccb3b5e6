package browsertest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/clics/clicstest"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

const topRow = "#scoreboard tbody tr"

func openAs(site *browsertest.Site, name string) *browsertest.Page {
	p := site.Open("/sign-in")
	p.Type("[name=name]", name)
	p.Type("[name=password]", coachPassword)
	p.Click("main .primary")
	p.WaitText(".account-corner", name)
	return p
}

// solveA sends an attempt from a contest's page, and returns there once it is judged.
func solveA(t *testing.T, site *browsertest.Site, p *browsertest.Page, id int64, verdict tester.Verdict) {
	p.Click("#problems li a")
	p.WaitText(".banner", "left")
	chooseFile(t, p, "[data-attempt] [type=file]", "main.cpp", string(attempttest.Source(attempttest.Report(verdict))))
	p.Click("[data-attempt] .primary")
	p.WaitText("h1", fmt.Sprint("Attempt ", id))
	attempttest.Await(t, site.Archive.Attempts, account.Keeper, id)
	p.Go("/contests/1")
}

func TestAContestIsHeldFrozenAndRevealed(t *testing.T) {
	site := serveClub(t, web.Options{}, "Ana", "Ben")
	attempttest.Start(t, site.Archive.Attempts, attempttest.Work)
	coach, ana, ben := openAs(site, "coach"), openAs(site, "Ana"), openAs(site, "Ben")
	inMinutes := func(n time.Duration) string { return time.Now().UTC().Add(n * time.Minute).Format("2006-01-02T15:04") }

	coach.Go("/contests")
	coach.Click("main .primary")
	coach.WaitText("h1", "Hold a contest")
	coach.Click("[name=problem][value=floodit]")
	coach.Click("[name=public_scoreboard]")
	fill(coach, "title", "Saturday", "opens", inMinutes(10), "due", inMinutes(70), "zone", "UTC", "freeze", "30")
	coach.Audit()
	coach.Click("main .primary")
	coach.WaitText("#clock", "Not started")
	projector := site.Open("/contests/1/projector")
	ana.Go("/contests/1")

	site.Advance(10 * time.Minute)
	ana.WaitText("#problems", "A: Flood-It")
	for id, verdict := range []tester.Verdict{tester.WrongAnswer, tester.TimeLimit, tester.Accepted} {
		solveA(t, site, ana, int64(id+1), verdict)
	}
	projector.WaitText(topRow+" .first", "3 tries")
	ana.Click("#messages summary")
	ana.Type("[name=text]", "Is n ever 0?")
	ana.Click("#messages .primary")
	coach.WaitText("#message-list", "Is n ever 0?")
	coach.Click("#message-list .primary")
	coach.Type("[name=answer]", "Never.")
	coach.Click("[name=public]")
	coach.Click("main .primary")
	ana.WaitText("#message-list", "Never.")

	site.Advance(30 * time.Minute)
	ben.Go("/contests/1")
	solveA(t, site, ben, 4, tester.Accepted)
	ben.WaitText("#problems", "Solved")
	ben.Audit()
	projector.WaitText("#notices", "Frozen")
	projector.WaitText("#scoreboard .pending", "1 try")
	projector.Audit()

	site.Advance(31 * time.Minute)
	ana.WaitText("#attempts", "Why it failed")
	coach.Click(`#notices [href$="/reveal"]`)
	coach.WaitText("#news", "as it was frozen")
	coach.Press(kb.ArrowRight)
	coach.WaitText("#news", "Ben solved A, and is ranked 1.")
	coach.Audit()
	projector.WaitText(topRow, "Ana")
	coach.Click("[popovertarget=unfreeze]")
	coach.Click("#unfreeze .primary")
	projector.WaitText(topRow, "Ben")
}

func TestAnImportedContestIsReplayedAndSat(t *testing.T) {
	site := serveClub(t, web.Options{}, "Ana")
	attempttest.Start(t, site.Archive.Attempts, attempttest.Work)
	coach, ana := openAs(site, "coach"), openAs(site, "Ana")
	coach.Go("/contests/import")
	files := icpctest.Sum().Under("problems/sum").With(icpctest.Files{"event-feed.ndjson": clicstest.Feed})
	chooseFile(t, coach, "[name=package]", "cup.zip", string(files.Zip(t)))
	coach.Click("main .primary")
	coach.WaitText("#imported", "Spring Cup, with 3 teams")
	coach.Audit()

	ana.Go("/contests/1/replay?minute=5")
	ana.Press(kb.ArrowRight)
	ana.WaitText(topRow, "<b>Bats</b> 1 5")
	ana.Wait("location.search", "minute=6")
	ana.Press(kb.End)
	ana.WaitText(topRow, "Owls")
	ana.Click(".plotted [type=checkbox]")
	ana.Click(".plotted button")
	ana.Wait("location.search", "minute=60&team=2&team=3")
	ana.Audit()
	plain := site.Open("/contests")
	plain.DisableScripts()
	plain.Go("/contests/1/replay?minute=51")
	plain.Click(`[aria-label="Previous minute"]`)
	plain.WaitText("#status", "Minute 50 of 60")
	plain.WaitText(topRow, "Bats")

	ana.Go("/contests/1")
	ana.Click("[popovertarget=sit]")
	ana.Click("#sit .primary")
	ana.WaitText("#marked", "Ana")
	solveA(t, site, ana, 1, tester.Accepted)
	ana.WaitText(topRow, "Ana")
	ana.WaitText("#scoreboard thead", "A 0 ✓")
	site.Advance(11 * time.Minute)
	ana.WaitText("#scoreboard thead", "A 2 ✓ B 0 ✓")
	ana.Audit()
	site.Advance(time.Hour)
	ana.WaitText("#marked", "2 Ana")
	coach.Go("/contests/1/sittings")
	coach.WaitText(".rows", "Ana")
	coach.Audit()
}
