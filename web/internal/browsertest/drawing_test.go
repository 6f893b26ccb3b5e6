package browsertest_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

const samplePuzzle = "https://puzz.link/p?slither/5/5/i1di20cgdc7a"

// onBoard returns where a point of the board is, given in cells from its corner.
func onBoard(p *browsertest.Page, across, down float64) (x, y float64) {
	p.Point(".stage .board", 0, 0)
	point := browsertest.Eval[[2]float64](p, fmt.Sprintf(`(({x, y}) => [x, y])(
		new DOMPoint(%g * 20, %g * 20).matrixTransform(document.querySelector(".stage .board").getScreenCTM()))`, across, down))
	return point[0], point[1]
}

func layer(name string) string {
	return `"[" + document.querySelector(".stage .board .` + name + `").getAttribute("d") + "]"`
}

func TestSeeTheFaultsAndRepairThem(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.SubmitSample("slitherlink") + "/cases/2")
	p.WaitText("#search", "Remove 2 segments")

	p.Hover(p.Point(".fault-list li", 0.5, 0.5))
	p.Wait(layer("lit"), "[M20 0h0]")
	p.Hover(onBoard(p, 4, 5))
	p.WaitText(".fault-list .lit", "dead end at the dot in row 6, column 5")
	p.Audit()

	p.Click("[data-action=edit]")
	p.Do(chromedp.MouseClickXY(onBoard(p, 1, 0.5)))
	p.WaitText(".score", "Not valid yet: 2 faults")
	p.Wait(layer("faults"), "[M60 100h0M80 100h0]")
	p.Do(chromedp.TapXY(onBoard(p, 3.5, 5)))
	p.WaitText(".score", "Solved")
	p.Audit()
	p.Click(".editor .submit")
	p.WaitText(".case-header", "sample, case 2, edited Case 1 of 1 Valid")
	p.WaitText("#search", "The only solution")
}

func TestDrawByMouseAndKeyboard(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.Submit("slitherlink", samplePuzzle) + "/cases/1")

	x, y := onBoard(p, 0.5, 0)
	p.Do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft))
	x, y = onBoard(p, 1.5, 0)
	p.Do(chromedp.MouseEvent(chromedp.MouseMoved, x, y, chromedp.ButtonLeft), chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft))
	p.Wait(layer("line-1"), "[M0 0h20M20 0h20]")
	p.Press("u") // a drag is one edit
	p.Wait(layer("line-1"), "[]")

	x, y = onBoard(p, 1, 0.5)
	p.Do(chromedp.MouseClickXY(x, y, chromedp.ButtonRight))
	p.Wait(layer("crosses"), "[M20 10m")

	p.Press(kb.ArrowUp + kb.ArrowDown)
	p.Press(kb.ArrowRight, chromedp.KeyModifiers(chromedp.ModifierShift))
	p.Wait(layer("line-1"), "[M0 20h20]")
	p.Wait(`document.querySelector("#cursor-words").textContent`, "Along a line to row 2, column 2.")

	p.Do(chromedp.Reload())
	p.Wait(layer("line-1"), "[M0 20h20]")
	p.Press("h")
	p.Wait(layer("lit"), "[M0 20h20]") // it is wrong
	p.Click("[data-action=reset]")
	p.Wait(layer("crosses"), "[]")
}

func TestSolveAPuzzleWithHints(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.Submit("slitherlink", samplePuzzle) + "/cases/1")
	p.WaitText(".case-header", "Puzzle")
	p.WaitText("#search", "exactly one solution")

	const lines = `document.querySelector(".stage .line-1").getAttribute("d").split("M").length - 1`
	for drawn := 0; drawn < 32; {
		p.Press("h")
		p.WaitText("[data-action=apply]", "Apply")
		if drawn == 0 {
			p.Audit()
		}
		p.Press("h")
		now := browsertest.Eval[int](p, lines)
		if now <= drawn {
			t.Fatalf("a hint drew nothing after %d lines", drawn)
		}
		drawn = now
	}
	p.WaitText(".score", "Solved")
	p.Type(".editor [name=submitter]", "Lu"+kb.Enter)
	p.WaitText(".case-header", "by hand Case 1 of 1 Valid")
}

func TestReplayTheReasoning(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.Submit("slitherlink", samplePuzzle) + "/cases/1?show=reasoning")
	p.Press(kb.ArrowRight + kb.ArrowRight)
	p.WaitText("#status", "Step 2 of")
	p.Wait("location.search", "?show=reasoning&step=2")
	const shown = `[...document.querySelectorAll("#status, .line-1, .lit")].map(e => e.getAttribute("d") ?? e.textContent).join()`
	byScript := browsertest.Eval[string](p, shown)
	p.Audit()
	p.Do(chromedp.Reload())
	p.Wait(shown, byScript)
	p.Press(kb.End)
	p.Wait(`document.querySelector(".line-1").getTotalLength() / 20`, "32")
}

func TestAPhoneShowsTheHintWithTheBoard(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.Submit("slitherlink", samplePuzzle) + "/cases/1")
	p.Resize(360, 740)
	p.Press("h")
	p.WaitText("[data-action=apply]", "Apply")
	p.Wait(`[...document.querySelectorAll(".stage .board, .advice")].map(e => e.getBoundingClientRect()).map(box => box.top >= 0 && box.bottom < innerHeight + 1)`, "true,true")
}
