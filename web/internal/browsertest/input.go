package browsertest

import (
	"context"
	"fmt"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// Point returns where a place in an element is on the screen, after scrolling to
// it. The place is given in fractions of the element's width and height.
func (p *Page) Point(selector string, across, down float64) (x, y float64) {
	p.t.Helper()
	p.Wait(query(selector)+"?.checkVisibility()", "true")
	point := Eval[[2]float64](p, fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width * %g, box.y + box.height * %g];
	})(%s)`, across, down, query(selector)))
	return point[0], point[1]
}

// Click clicks the middle of the first element that a selector finds.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.Do(chromedp.MouseClickXY(p.Point(selector, 0.5, 0.5)))
}

// Hover moves the mouse to a point.
func (p *Page) Hover(x, y float64) {
	p.t.Helper()
	p.Do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
}

// Press presses a key for each character. Package kb of chromedp names the rest.
func (p *Page) Press(keys string, options ...chromedp.KeyOption) {
	p.t.Helper()
	p.Do(chromedp.KeyEvent(keys, options...))
}

// Type clicks a field, and types in it.
func (p *Page) Type(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	p.Press(text)
}

// Resize sets the size of the screen.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(width, height))
}

// Prefer sets a media feature, such as prefers-color-scheme, and resets the rest.
func (p *Page) Prefer(feature, value string) {
	p.t.Helper()
	p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		features := []*emulation.MediaFeature{{Name: feature, Value: value}}
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		return err
	}))
}

// DisableScripts stops the scripts of the pages that are loaded from now on.
func (p *Page) DisableScripts() {
	p.t.Helper()
	p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		return err
	}))
}
