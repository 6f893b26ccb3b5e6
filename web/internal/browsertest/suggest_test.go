package browsertest_test

import (
	"testing"

	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
)

func TestASuggestedEditAppearsByItself(t *testing.T) {
	site, step, _ := serveAttempts(t)
	p := site.Open("/")
	pasteAttempt(p, string(attempttest.Source(attempttest.Mendable())))
	step <- struct{}{}
	step <- struct{}{}
	p.WaitText("#suggestion", "Suggest an edit")
	p.Click("#suggestion button")
	p.WaitText("#suggestion", "Looking for a small edit")
	p.Wait("document.readyState", "complete")
	step <- struct{}{}
	p.WaitText("#suggestion .added", "i <= n")
	p.Audit()
}
