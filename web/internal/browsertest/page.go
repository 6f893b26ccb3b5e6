package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is how long anything may take on a busy machine.
const patience = 30 * time.Second

// A Page is one tab, with cookies and storage of its own. Its methods end the
// test when they fail.
type Page struct {
	t    testing.TB
	site string
	tab  context.Context

	mutex    sync.Mutex
	expected []string
}

// Open opens a path of the site in a new tab, on a wide screen.
func (s *Site) Open(path string) *Page {
	s.t.Helper()
	return Open(s.t, s.URL, path)
}

// Open opens a path of any server in a new tab, on a wide screen.
func Open(t testing.TB, site, path string) *Page {
	t.Helper()
	if chromium() == "" {
		if os.Getenv("CI") != "" {
			t.Fatal("Chromium is not installed, and CI needs it")
		}
		t.Skip("Chromium is not installed")
	}
	browser, err := startBrowser()
	if err != nil {
		t.Fatal("starting Chromium: ", err)
	}
	tab, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	return watch(t, site, path, tab, closeTab)
}

// OpenBeside opens a path in another tab, which shares this one's cookies and storage.
func (p *Page) OpenBeside(path string) *Page {
	p.t.Helper()
	tab, closeTab := chromedp.NewContext(p.tab)
	return watch(p.t, p.site, path, tab, closeTab)
}

// watch listens to a new tab's console until the test ends, and loads a path there.
func watch(t testing.TB, site, path string, tab context.Context, closeTab func()) *Page { //nolint:revive // tab is the subject, not a deadline
	t.Helper()
	p := &Page{t: t, site: site, tab: tab}
	messages := chromedp.Console(tab)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			p.hear(message)
		}
	})
	t.Cleanup(func() {
		closeTab()
		watcher.Wait()
	})
	p.Resize(1280, 900)
	p.Go(path)
	return p
}

func (p *Page) hear(message chromedp.ConsoleMessage) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	expected := slices.ContainsFunc(p.expected, func(text string) bool { return strings.Contains(message.Text, text) })
	if (message.Type == chromedp.ConsoleError || message.IsException()) && !expected {
		p.t.Errorf("in the browser's console: %v", message)
	}
}

// ExpectError lets errors that hold a text pass, such as "status of 404".
func (p *Page) ExpectError(text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.expected = append(p.expected, text)
}

// Do runs chromedp's own actions.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if _, err := run(p, chromedp.Steps(actions...)); err != nil {
		p.t.Fatal(err)
	}
}

func run[T any](p *Page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.tab, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Go loads a path of the site.
func (p *Page) Go(path string) {
	p.t.Helper()
	// Navigate may return early if the old page changes its own address meanwhile.
	p.Do(chromedp.Evaluate[chromedp.Void]("window.leaving = true"), chromedp.Navigate(p.site+path))
	p.Wait("window.leaving", "undefined")
}

// Eval returns the value of a JavaScript expression, after any promise settles.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%.200s: %v", expression, err)
	}
	return value
}

// Wait waits until a JavaScript expression, as text, holds a wanted text. It
// outlasts the loading of a new page.
func (p *Page) Wait(expression, want string) {
	p.t.Helper()
	script := fmt.Sprintf(`document.readyState === "complete" ? String(%s).replace(/\s+/g, " ") : "(loading)"`, expression)
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		got, err := run(p, chromedp.Evaluate[string](script))
		if err == nil && strings.Contains(got, want) {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("%s is %.1000q (error: %v), want it to hold %q", expression, got, err, want)
		}
	}
}

// WaitText waits until the first element that a selector finds shows a text.
func (p *Page) WaitText(selector, want string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("(e => e?.checkVisibility() ? e.innerText : '(not shown)')(%s)", query(selector)), want)
}

// Attribute returns an attribute of the first element that a selector finds.
func (p *Page) Attribute(selector, name string) string {
	p.t.Helper()
	return Eval[string](p, fmt.Sprintf("%s.getAttribute(%q)", query(selector), name))
}

func query(selector string) string {
	quoted, _ := json.Marshal(selector) // a string always can be
	return fmt.Sprintf("document.querySelector(%s)", quoted)
}
