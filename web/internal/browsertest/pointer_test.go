package browsertest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

// finger touches the screen at each point in turn, and lifts. It is as wide as a
// real one, which lets the browser move a tap to a target nearby.
func finger(points ...[2]float64) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		kind := input.DispatchTouchEventTypeTouchStart
		for _, point := range points {
			touch := &input.TouchPoint{X: point[0], Y: point[1], RadiusX: new(12.0), RadiusY: new(12.0)}
			if _, err := chromedp.Call(ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{touch}}); err != nil {
				return err
			}
			kind = input.DispatchTouchEventTypeTouchMove
		}
		_, err := chromedp.Call(ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
		return err
	})
}

// boardOnScreen returns where points of the board, given in cells, are as it now stands.
func boardOnScreen(p *browsertest.Page) func(across, down float64) [2]float64 {
	m := browsertest.Eval[[3]float64](p, `(m => [m.a * 20, m.e, m.f])(document.querySelector(".stage .board").getScreenCTM())`)
	return func(across, down float64) [2]float64 { return [2]float64{m[1] + across*m[0], m[2] + down*m[0]} }
}

func tap(p *browsertest.Page, selector string) {
	x, y := p.Point(selector, 0.5, 0.5)
	p.Do(finger([2]float64{x, y}))
}

func TestAFingerDrawsAndPlaysOnAPhone(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open("/healthz")
	p.Do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.Go(site.Submit("slitherlink", "https://puzz.link/p?slither/20/20/"+strings.Repeat("3", 400)) + "/cases/1")
	p.WaitText(".editor", "Tap between dots")
	p.Wait(`/click/i.test(document.body.innerText)`, "false")

	p.Point(".stage .board", 0, 0)
	at, want := boardOnScreen(p), ""
	for i := range 20 {
		for _, edge := range []int{0, 20} {
			p.Do(finger(at(float64(i)+0.5, float64(edge))), finger(at(float64(edge), float64(i)+0.5)))
			want += fmt.Sprintf("M%d %dh20M%[2]d %[1]dv20", i*20, edge*20)
		}
	}
	p.Wait(layer("line-1"), "["+want+"]")
	tap(p, "[data-action=reset]")
	p.Wait(layer("line-1"), "[]")

	// Zoom keeps the middle of the board in view, and a swipe then scrolls it.
	const cellSize = `Math.round(document.querySelector(".stage .board").getScreenCTM().a * 20 / %g) + "$"`
	fitted := at(1, 0)[0] - at(0, 0)[0]
	tap(p, "[data-action=enlarge]")
	tap(p, "[data-action=enlarge]")
	p.Wait(fmt.Sprintf(cellSize, fitted), "3$")
	p.Wait("document.documentElement.scrollWidth", "360")
	at = boardOnScreen(p)
	p.Do(finger(at(10.5, 10)))
	p.Wait(layer("line-1"), "[M200 200h20]")
	scrolled := browsertest.Eval[float64](p, `document.querySelector(".stage .frame").scrollLeft`)
	p.Do(finger(at(11.5, 10), at(10.5, 10), at(9.5, 10), at(8.5, 10)))
	p.Wait(fmt.Sprintf(`document.querySelector(".stage .frame").scrollLeft > %g`, scrolled), "true")
	p.Wait(layer("line-1"), "[M200 200h20]")
	p.Press("--")
	p.Wait(fmt.Sprintf(cellSize, fitted), "1$")

	// A tap near the side of a tile is on that tile, not on the next one's digit.
	p.Go(site.Submit("floodit", "1\n20\n12"+strings.Repeat("3", 18)+"\n"+strings.Repeat(strings.Repeat("4", 20)+"\n", 19)) + "/cases/1?play=")
	p.WaitText(".play", "Tap a tile")
	p.Point(".stage .board", 0, 0)
	p.Do(finger(boardOnScreen(p)(1.85, 0.85)))
	p.WaitText("#status", "Move 1 of 1: colour 2")
}

func TestADragFromADotDrawsTheWayItGoes(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.Submit("slitherlink", samplePuzzle) + "/cases/1")
	at := boardOnScreen(p)
	drag := func(points ...[2]float64) {
		first, last := points[0], points[len(points)-1]
		p.Do(chromedp.MouseEvent(chromedp.MousePressed, first[0], first[1], chromedp.ButtonLeft))
		for _, point := range points[1:] {
			p.Do(chromedp.MouseEvent(chromedp.MouseMoved, point[0], point[1], chromedp.ButtonLeft))
		}
		p.Do(chromedp.MouseEvent(chromedp.MouseReleased, last[0], last[1], chromedp.ButtonLeft))
	}

	for _, start := range [][2]float64{{2, 2}, {2.2, 1.95}, {1.95, 2.2}} {
		for line, way := range map[string][2]float64{"M40 40h20": {1, 0}, "M20 40h20": {-1, 0}, "M40 40v20": {0, 1}, "M40 20v20": {0, -1}} {
			drag(at(start[0], start[1]), at(start[0]+way[0], start[1]+way[1]))
			p.Wait(layer("line-1"), "["+line+"]")
			p.Press("u")
		}
	}

	// A quick drag misses no segment, and one that starts along a line rubs out.
	drag(at(0, 0), at(3, 0), at(3, 2))
	p.Wait(layer("line-1"), "[M0 0h20M20 0h20M40 0h20M60 0v20M60 20v20]")
	drag(at(3, 0), at(1, 0))
	p.Wait(layer("line-1"), "[M0 0h20M60 0v20M60 20v20]")
}
