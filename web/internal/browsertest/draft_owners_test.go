package browsertest_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

const offers = `"[" + [...document.querySelectorAll(".drafts p")].map(e => e.textContent.split(" is not")[0]).sort().join("; ") + "]"`

func TestANewGameLeavesTheKeptOne(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	page := site.SubmitSample("floodit") + "/cases/1"
	p := site.Open(page)
	p.Press("34352")
	p.Wait("location.search", "play=34352")
	leave(p, "location.reload()")
	p.Press(kb.Escape)
	p.Wait(offers, "[Your game of 5 moves]")

	p.Go(page)
	p.Click("[data-action=start]")
	p.Press(kb.Escape)
	p.Wait(offers, "[Your game of 5 moves]")
	p.Go(page)
	p.Press("2" + kb.Escape)
	p.Wait(offers, "[Your game of 1 move; Your game of 5 moves]")
	p.Audit()

	// Two tabs go on from one draft.
	other := p.OpenBeside(page + "?play=34352")
	p.Go(page + "?play=34352")
	p.Press("1")
	other.Press("14" + kb.Escape)
	other.Wait(offers, "[Your game of 1 move; Your game of 6 moves; Your game of 7 moves]")
}

func TestTwoTabsDrawOnOneBoard(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	page := site.SubmitSample("slitherlink") + "/cases/2"
	first := site.Open(page)
	second := first.OpenBeside(page)
	drawn := map[*browsertest.Page]string{}
	for i, p := range []*browsertest.Page{first, second} {
		p.Click("[data-action=edit]")
		p.Do(chromedp.MouseClickXY(onBoard(p, float64(i+1), 0.5)))
		p.WaitText(".stage h2", "Your draft")
		drawn[p] = browsertest.Eval[string](p, layer("line-1"))
	}
	for p, own := range drawn {
		p.Go(page)
		p.Wait(layer("line-1"), own)
	}
	first.Click("[data-action=resume]")
	first.Wait(layer("line-1"), drawn[second])
	first.Wait(`document.querySelectorAll(".unsaved").length`, "1")
	first.Audit()
}

func TestEachAccountHasItsOwnDrafts(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	addAdmin(t, site, "ada")
	addAdmin(t, site, "ben")
	page := site.SubmitSample("floodit") + "/cases/1"
	p := site.Open(page)
	p.Press("34")

	signIn(p, "ada")
	p.Go(page)
	p.Wait(offers, "[A game of 2 moves, begun while signed out,]")
	p.Click("[data-action=resume]")
	p.Press("3")
	for _, next := range [][2]string{{"ben", "[]"}, {"ada", "[Your game of 3 moves]"}} {
		endSession(p)
		p.Go(page)
		p.Wait(offers, "[]")
		signIn(p, next[0])
		p.Go(page)
		p.Wait(offers, next[1])
	}
}
