package browsertest_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

func TestBeatGreedyAndSaveTheGame(t *testing.T) {
	p := openFirstGame(t, "?step=3")
	p.Click("[data-action=start]")
	p.WaitText(".score", "3 moves so far. Greedy takes 12")

	p.Press("3")
	p.WaitText(".advice", "Colour 3 does not touch the flood")
	p.Do(chromedp.MouseClickXY(p.Point(".stage .board", 0.1, 0.58))) // a 5
	p.WaitText("#status", "Move 4 of 4: colour 5")
	p.Click(`.palette [data-colour="2"]`)
	p.Wait("location.search", "play=34352")
	p.Do(chromedp.Reload())
	p.WaitText("#status", "Move 5 of 5: colour 2")
	p.Press("u" + kb.Backspace)
	p.WaitText(".score", "3 moves so far")

	for range 6 {
		p.Press("h")
		p.WaitText(".advice", "is a best move")
		p.Press(browsertest.Eval[string](p, `document.querySelector(".advice").textContent.match(/\d/)[0]`))
	}
	p.WaitText(".score", "Flooded in 9 moves: you beat greedy by 3!")
	p.Audit()

	p.ExpectError("status of 400")
	p.Type(".play [name=submitter]", "  "+kb.Enter)
	p.WaitText(".play [role=alert]", "A saved game needs a name.")
	p.Type(".play [name=submitter]", "<b>No 1"+kb.Enter)
	p.WaitText(".stage header", "<b>No 1’s game 9 moves")
	p.WaitText("#review", "cannot be beaten here")

	p.Go("/problems/floodit/best")
	p.WaitText(".records tbody", "9 12 9 optimal")
	p.Audit()
	p.Click(`.records a[href*="game="]`)
	p.WaitText("h1", "Board 1")
	p.Press(kb.End)
	p.WaitText("#status", "Move 9 of 9")
}

func TestLeavingPlayBringsBackTheReplay(t *testing.T) {
	p := openFirstGame(t, "")
	p.Press("23")
	p.WaitText(".stage header", "Your game 2 moves")
	const animation = `document.querySelector("#animation").href + "$"`
	p.Wait(animation, "/cases/1/replay.gif?moves=23$")
	p.Press(kb.Escape)
	p.Wait(animation, "/cases/1/replay.gif$")
	p.WaitText("#status", "Move 2 of 12: colour 4")
	p.Wait(`[...document.querySelectorAll(".steps text")].map(e => e.textContent).join("")`, "343212351463")
	p.Wait(`[...document.querySelectorAll(".slip span")].map(e => e.textContent)`, "4,5,7")
	p.Wait(`location.search + "$"`, "?step=2$")
}

func TestTakingOverInALongGame(t *testing.T) {
	const listed = `[...document.querySelectorAll(".steps ol")].map(block => block.start + ":" + block.children.length) + "$"`
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.Submit("floodit", randomBoard(20, 35)) + "/cases/1?step=61")
	whole := browsertest.Eval[string](p, listed)
	p.Click("[data-action=start]")
	p.Wait(listed, "1:60,61:1$")
	p.Press("u")
	p.Wait(listed, "1:60$")
	p.Press(kb.Escape)
	p.Wait(listed, whole)
	p.WaitText(".steps [aria-current]", "60")
}

func TestSigningInKeepsAFinishedGame(t *testing.T) {
	const password = "a long way round the lake"
	site := browsertest.Serve(t, web.Options{})
	if _, err := site.Archive.Accounts.Add(t.Context(), account.Keeper, "ada", password, false); err != nil {
		t.Fatal(err)
	}
	p := site.Open(site.SubmitSample("floodit") + "/cases/3")
	p.WaitText("#search", "Sign in to search")
	p.Press("h")
	p.WaitText(".advice", "Colour 2")
	p.Press("2345")
	p.Click(".play form a")
	p.Type("[name=name]", "ada")
	p.Type("[name=password]", password+kb.Enter)
	p.Click(".play .primary")
	p.WaitText(".stage header", "ada’s game 4 moves")
}
