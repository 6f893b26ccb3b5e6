package browsertest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

func TestAHuntIsFollowedAndItsRulesCorrected(t *testing.T) {
	site, step := browsertest.Serve(t, web.Options{}), make(chan struct{})
	attempttest.Start(t, site.Archive.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		progress(judge.Outcome{Progress: attemptdb.Progress{Tested: 12}, Rules: attempttest.Rules})
		select {
		case <-step:
		case <-ctx.Done():
		}
		return attempttest.Work(ctx, job, progress)
	})
	p := site.Open("/")
	p.Click("nav a[href='/stress']")
	p.WaitText("h1", "Find the input")
	p.Click("a[href*=example]")
	p.Wait(`document.querySelector("textarea[name=reference]").value`, "print(max(")
	p.Audit()
	browsertest.Eval[string](p, fmt.Sprintf(`document.querySelector("textarea[name=program]").value = %q`, attempttest.Hunt(tester.WrongAnswer).Program.Data))
	p.Click(".hunt-form .primary")
	p.WaitText("#progress", "12 inputs tried")
	p.WaitText("#result", "maybe 2 <= n <= 7")
	step <- struct{}{}
	p.WaitText(".failure", attempttest.Explained)
	p.WaitText("#verdict", "Wrong answer")
	p.Audit()

	p.ExpectError("400")
	browsertest.Eval[string](p, `document.querySelector("[name=rules]").value += "n >="`)
	p.Click(".hunt-form .primary")
	p.WaitText("[role=alert]", "line 4, column 5")
	browsertest.Eval[string](p, `document.querySelector("[name=rules]").value += " 3"`)
	p.Click(".hunt-form .primary")
	p.WaitText("h1", "Hunt 2")
	step <- struct{}{}
	p.Wait(`document.querySelector("[name=rules]")?.value`, "n >= 3")

	p.Click("[popovertarget=erase]")
	p.Click("#erase .danger")
	p.WaitText("#hunts", "Hunt 1: mine.py")
	p.Wait(`document.querySelectorAll("#hunts li").length + ""`, "1")
}
