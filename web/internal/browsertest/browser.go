// Package browsertest drives the dashboard in a real Chromium, against a real
// server on a real SQLite file. A test fails on any error in the browser's
// console.
//
// Tests skip without Chromium, and their accessibility checks without axe-core
// (run npm ci). When CI is set, both are failures. CHROMIUM names the browser,
// if it is not on the PATH.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// The tests of a package share one browser, each in a profile of its own.
var (
	startBrowser = sync.OnceValues(launch)
	stopBrowser  = func() {}
)

// Main runs a package's tests, and then closes the browser. Call it from TestMain.
func Main(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

func chromium() string {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func launch() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium()), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it will not start otherwise
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	browser, closeBrowser := chromedp.NewContext(allocator)
	stopBrowser = func() {
		_ = chromedp.Cancel(browser) // a browser that will not close is killed below
		closeBrowser()
		stop()
	}
	return browser, chromedp.Do(browser)
}
