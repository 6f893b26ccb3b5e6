package browsertest_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

// openFirstGame opens the sample's first board, and waits for its search.
func openFirstGame(t *testing.T, query string) *browsertest.Page {
	t.Helper()
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.SubmitSample("floodit") + "/cases/1" + query)
	p.WaitText("#search", "Proved optimal")
	return p
}

func randomBoard(side, colours int) string {
	random, text := rand.New(rand.NewPCG(1, 2)), fmt.Append(nil, "1\n", side)
	for i := range side * side {
		if i%side == 0 {
			text = append(text, '\n')
		}
		text = append(text, puzzle.ColourName(byte(1+random.IntN(colours))))
	}
	return string(text) + "\n"
}

func TestEveryControlGoesToAStep(t *testing.T) {
	p := openFirstGame(t, "")
	p.Wait(`[...document.querySelectorAll(".steps text")].map(e => e.textContent).join(" ")`, "3 4 3 2 1 2 3 5 1 4 6 3")
	if bytes := browsertest.Eval[int](p, `performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)`); bytes > 100_000 {
		t.Errorf("a first visit transferred %d bytes", bytes)
	} else {
		t.Logf("a first visit transferred %d bytes", bytes)
	}
	const requests = `performance.getEntriesByType("resource").filter(e => e.initiatorType === "fetch").length`
	before := browsertest.Eval[int](p, requests)

	p.Press(kb.ArrowRight + kb.ArrowRight)
	p.WaitText("#status", "Move 2 of 12: colour 4 gains 5 tiles")
	p.Wait("location.search", "?step=2")
	p.Press(kb.End)
	p.Wait(`[...document.querySelectorAll(".gains .count")].map(e => e.textContent).join(" ")`, "2 2 4 2 1 1")
	p.Click(`[aria-label="Previous step"]`)
	p.WaitText("#status", "Move 11 of")
	p.Click(`.steps [data-step="4"]`)
	p.WaitText(".gains .chosen", "tie, chosen")
	p.Do(chromedp.MouseClickXY(p.Point(".graph svg", 0.5, 0.5)))
	p.WaitText("#status", "Move 6 of")
	p.Do(chromedp.MouseClickXY(p.Point("[type=range]", 0.75, 0.5)))
	p.WaitText("#status", "Move 9 of")
	p.Click(`.steps [data-step="10"]`)
	p.Press(" ")
	p.WaitText("#status", "Move 12 of")
	p.Wait(`document.querySelector("[data-action=run]").ariaLabel`, "Play")
	p.Press(kb.Home + "?")
	p.WaitText("#keys", "Play or pause")
	p.Audit()
	p.Press(kb.Escape)
	p.WaitText("#status", "Start: 1 of 36 tiles")

	if after := browsertest.Eval[int](p, requests); after != before {
		t.Errorf("stepping made %d requests", after-before)
	}
	p.Audit()
	p.Click("[rel=next]")
	p.WaitText("h1", "Case 2 of 4")
}

func TestTheBestGameShowsWhereGreedyWentWrong(t *testing.T) {
	p := openFirstGame(t, "")
	p.WaitText("#review", "Greedy takes 3 moves more than the best game. Moves 4, 5 and 7 lose ground.")
	p.WaitText("#solutions", "Best game Optimal 9")
	p.Click("[data-action=slip]")
	p.WaitText("#slip", "move 4 loses ground: after colour 2 the finish is no nearer. The best game plays colour 4.")
	p.Wait(`[...document.querySelectorAll(".worse, .better")].map(row => row.dataset.colour)`, "2,4")
	p.Audit()
	for _, step := range []struct{ key, move string }{{"n", "5"}, {"n", "7"}, {"n", "4"}, {"p", "7"}} {
		p.Press(step.key)
		p.WaitText("#choice", "The choice for move "+step.move)
	}
	p.Wait(`document.querySelector("#slip").textContent + "$"`, "no nearer.$") // the games have parted
	p.Press(kb.ArrowRight)
	p.WaitText("#status", "It loses ground")
	p.WaitText(".gains .chosen", "most, chosen") // the longest note
	p.Wait(`(e => e.scrollWidth <= e.clientWidth)(document.querySelector(".gains > div"))`, "true")
	p.Click("#solutions a")
	p.WaitText(".stage header", "Best game 9 moves")
	p.WaitText(".beside header", "Greedy 12 moves")
}

// The scripts have their own copy of the rules and of the drawing.
func TestScriptsDrawWhatTheServerDraws(t *testing.T) {
	const compare = `(async () => {
		const look = page => [
			...[...page.querySelectorAll("#status, #slip, .worse, .better, #choice, .gains td, .steps [aria-current]")].map(e => e.textContent.replace(/\s/g, "")),
			...[...page.querySelectorAll(".flood path, .graph path")].map(e => e.getAttribute("d") + e.getAttribute("fill")),
			...[...page.querySelectorAll(".characters")].map(e => e.textContent + e.getAttribute("fill")),
		];
		const slider = document.querySelector("[type=range]"), query = new URLSearchParams(location.search), differences = [];
		for (let step = +slider.max; step >= 0; step -= 1 + Math.floor(slider.max / 13)) {
			slider.value = step;
			slider.dispatchEvent(new Event("input"));
			query.set("step", step);
			const drawn = look(new DOMParser().parseFromString(await (await fetch("?" + query)).text(), "text/html"));
			look(document).forEach((got, i) => got === drawn[i] || differences.push("step " + step + ": " + got + " for " + drawn[i]));
		}
		return differences;
	})()`
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.SubmitSample("floodit") + "/cases/1")
	p.WaitText("#search", "Proved optimal")
	for _, path := range []string{
		"/submissions/1/cases/1",
		"/submissions/1/cases/1?moves=3311",
		site.Submit("floodit", randomBoard(20, 12)) + "/cases/1",
		site.Submit("floodit", "7x2:01234501123450,9") + "/cases/1?moves=2",
		site.Submit("floodit", "1\n1\n4\n") + "/cases/1?moves=1",
	} {
		p.Go(path)
		for _, difference := range browsertest.Eval[[]string](p, compare) {
			t.Errorf("%s, %.300s", path, difference)
		}
	}
}

func TestTheFloodSpreadsUnlessMotionIsReduced(t *testing.T) {
	const animationsOfAStep = `document.querySelector('[aria-label="Next step"]').click(), document.getAnimations().length`
	p := openFirstGame(t, "")
	if n := browsertest.Eval[int](p, animationsOfAStep); n != 2 {
		t.Errorf("%d boards are animated, want both", n)
	}
	p.Prefer("prefers-reduced-motion", "reduce")
	if n := browsertest.Eval[int](p, animationsOfAStep); n != 0 {
		t.Errorf("%d boards are animated under reduced motion", n)
	}
}

func TestPointingAtAColourPreviewsIt(t *testing.T) {
	const dimmed = `[[1, 0], [0, 1], [2, 2]].map(([x, y]) => document.querySelector(".stage .preview").isPointInFill(new DOMPoint(x * 20 + 10, y * 20 + 10)))`
	p := openFirstGame(t, "")
	p.Hover(p.Point(`.gains [data-colour="3"]`, 0.5, 0.5))
	p.Wait(dimmed, "true,false,false")
	p.Hover(p.Point("h1", 0.5, 0.5))
	p.Wait(dimmed, "false,false,false")
}

func TestReplayAndSearchWithoutScripts(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open("/healthz")
	p.DisableScripts()
	p.Go(site.SubmitSample("floodit") + "/cases/1")
	p.Click(`[aria-label="Next step"]`)
	p.WaitText("#status", "Move 1 of 12")
	p.Click(`.steps [data-step="8"]`)
	p.WaitText("#status", "Move 8 of 12")
	p.Click("#search button")
	p.WaitText("#status", "Start")
	p.Type("#moves", "3, 4, 3, 2, 4"+kb.Enter)
	p.WaitText(".notice", "move 5 breaks the tie rule")
	p.WaitText("#status", "Move 5 of 5: colour 4")
	p.Click(`.steps [data-step="2"]`)
	p.WaitText("#status", "Move 2 of 5")
}

func TestALongSearchShowsProgressAndCanBeCancelled(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.Submit("floodit", randomBoard(30, 12)) + "/cases/1")
	p.Click("#search button")
	p.WaitText("#search", "Best so far")
	p.Click("#search button")
	p.WaitText("#search", "The last search was cancelled")
}
