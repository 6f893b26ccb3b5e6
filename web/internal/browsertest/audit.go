package browsertest

import (
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

const findViolations = `axe.run({resultTypes: ["violations"]}).then(({violations}) =>
	violations.flatMap(v => v.nodes.map(n => v.id + " at " + n.target + ": " + n.failureSummary)))`

// Audit runs axe-core on the page as it stands, wide and light, then 360 pixels
// wide and dark, where it must not scroll sideways.
func (p *Page) Audit() {
	p.t.Helper()
	axe, err := os.ReadFile(filepath.Join("..", "..", "..", "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		const message = "axe-core is not installed, so the page was not audited: run npm ci"
		if os.Getenv("CI") != "" {
			p.t.Fatal(message)
		}
		p.t.Log(message)
		return
	}
	if !Eval[bool](p, `"axe" in window`) {
		p.Do(chromedp.Evaluate[chromedp.Void](string(axe)))
	}
	address := Eval[string](p, "location.pathname + location.search")
	for _, screen := range []struct {
		width  int64
		scheme string
	}{{360, "dark"}, {1280, "light"}} {
		p.Resize(screen.width, 900)
		p.Prefer("prefers-color-scheme", screen.scheme)
		for _, violation := range Eval[[]string](p, findViolations) {
			p.t.Errorf("%s, %v: %s", address, screen, violation)
		}
		if Eval[bool](p, "document.documentElement.scrollWidth > innerWidth") {
			p.t.Errorf("%s, %v: the page scrolls sideways", address, screen)
		}
	}
}
