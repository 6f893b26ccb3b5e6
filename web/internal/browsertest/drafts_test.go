package browsertest_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

func TestAnUnsavedGameIsNeverLost(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	if _, err := site.Archive.Accounts.Add(t.Context(), account.Keeper, "ada", "a long way round the lake", false); err != nil {
		t.Fatal(err)
	}
	page := site.SubmitSample("floodit") + "/cases/1"
	p := site.Open(page)
	const game = `"[" + [...document.querySelectorAll(".steps text")].map(e => e.textContent).join("") + "]"`

	// Leaving play, or the page.
	p.Press("34352" + kb.Escape)
	p.WaitText(".unsaved", "Your game of 5 moves is not saved")
	p.Click("[data-action=resume]")
	p.Wait(game, "[34352]")
	p.Wait(`new URL(document.querySelector(".account-corner a").href).searchParams.get("next")`, page+"?step=5&play=34352")
	p.Click("[data-action=stop]")
	p.Go(page)
	p.Click("[data-action=resume]")
	p.Wait(game, "[34352]")

	// Undo takes one move, whichever step is on show.
	p.Press(kb.Home + kb.ArrowRight + "u")
	p.Wait(game, "[3435]")
	p.Click("[data-action=redo]")
	p.Wait(game, "[34352]")

	// A move at an earlier step keeps the later ones, or else says that it does not.
	p.Press(kb.Home + "3")
	p.WaitText("#status", "Move 1 of 5")
	p.Press(kb.Home + "2")
	p.WaitText(".replaced", "This replaces your game of 5 moves. Undo brings it back.")
	p.Press("u")
	p.Wait(game, "[34352]")
	p.Click("[data-action=restart]")
	p.Press("u")
	p.Wait(game, "[34352]")

	// Opening another game's link leaves the draft as it is.
	p.Go(page + "?play=2")
	p.Wait(game, "[2]")
	p.Go(page)
	p.WaitText(".unsaved", "5 moves")
	p.Audit()
	p.Click("[data-action=discard]")
	p.WaitText(".unsaved", "(not shown)")
	p.Wait("localStorage.length", "0")
}

func TestLinksLeadToWhatIsOnShow(t *testing.T) {
	p := openFirstGame(t, "?step=4")
	const floods = `fetch(document.querySelector("#picture").href).then(reply => reply.text()).then(file =>
		[new DOMParser().parseFromString(file, "image/svg+xml"), document].map(page => page.querySelector(".flood .area").getAttribute("d")))`
	for _, keys := range []string{"", kb.ArrowRight, kb.Home + "23", kb.ArrowLeft, "uu", "r" + kb.Escape} {
		p.Press(keys)
		if both := browsertest.Eval[[2]string](p, floods); both[0] != both[1] {
			t.Errorf("after the keys %q the download has the flood %s, and the page %s", keys, both[0], both[1])
		}
	}

	// The links are read in the same instant as the move is made.
	const linksAfterAMove = `document.querySelector('.palette [data-colour="3"]').click(),
		[...document.querySelectorAll("a[data-step]")].map(link => link.search).join(" ")`
	p.Click("[data-action=resume]")
	const want = "?step=0&play=23 ?step=1&play=23 ?step=2&play=23 ?step=2&play=23"
	if got := browsertest.Eval[string](p, linksAfterAMove); got != want {
		t.Errorf("the step buttons lead to %s, want %s", got, want)
	}
	p.Go("/boards/1?step=2&play=34352")
	p.WaitText("#status", "Move 2 of 5")
}

func TestADraftDrawingIsKeptAndCalledADraft(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	page := site.SubmitSample("slitherlink") + "/cases/2"
	p := site.Open(page)
	p.Click("[data-action=edit]")
	p.Do(chromedp.MouseClickXY(onBoard(p, 1, 0.5)))

	p.Type(".editor [name=submitter]", "Lu"+kb.Enter)
	p.WaitText(".editor [role=alert]", "not a solution yet, so it was not submitted")
	p.Press(kb.Enter)
	p.Wait(`document.querySelector(".editor [aria-busy]")`, "null")
	p.Click(".submit-unsolved")
	p.WaitText(".case-header", "edited Case 1 of 1 Invalid")
	p.Wait("location.pathname", "/submissions/2/") // Enter stored nothing

	p.Go(page)
	p.WaitText(".score", "Not valid yet: 2 faults")
	p.Do(chromedp.MouseClickXY(onBoard(p, 3.5, 5)))
	p.Press("ur")
	p.Go(page)
	p.WaitText(".score", "Solved")
	p.WaitText(".stage h2", "Your draft")
	p.WaitText(".restored", "This is your draft, restored from this browser. The verdict above is for the uploaded drawing")

	const download = `(link => {
		link.addEventListener("click", event => event.preventDefault());
		link.click();
		const file = new DOMParser().parseFromString(decodeURIComponent(link.href.replace(/.*?,/, "")), "image/svg+xml");
		return "[" + [...file.querySelectorAll(".drawing path, .faults")].map(e => e.getAttribute("d")).join("") + "]";
	})(document.querySelector("#picture"))`
	p.Wait(download, browsertest.Eval[string](p, layer("line-1")))

	p.Click("[data-action=reset]")
	p.WaitText(".restored", "(not shown)")
	p.WaitText(".stage h2", "The drawing")
}
