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

// serveAttempts returns a site whose judge takes one step for each value sent on step,
// and the source of a wrong program.
func serveAttempts(t *testing.T) (site *browsertest.Site, step chan struct{}, source string) {
	site, step = browsertest.Serve(t, web.Options{}), make(chan struct{})
	attempttest.Start(t, site.Archive.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		if job.Explain == nil {
			progress(judge.Outcome{Progress: attemptdb.Progress{Tested: 1, Tests: 2}})
		}
		select {
		case <-step:
		case <-ctx.Done():
		}
		return attempttest.Work(ctx, job, progress)
	})
	report := attempttest.Report(tester.WrongAnswer)
	report.Smallest.Input = "1\n2\n12\n34\n"
	return site, step, string(attempttest.Source(report))
}

// pasteAttempt pastes a C++ program on the Flood-It page, and sends it.
func pasteAttempt(p *browsertest.Page, source string) {
	p.Go("/problems/floodit")
	browsertest.Eval[string](p, fmt.Sprintf(`document.querySelector("[name=language]").value = "cpp"; document.querySelector("[name=source]").value = %q`, source))
	p.Click("[data-attempt] .primary")
}

func TestADroppedProgramIsFollowedToItsReplay(t *testing.T) {
	site, step, source := serveAttempts(t)
	p := site.Open("/problems/floodit")
	browsertest.Eval[bool](p, fmt.Sprintf(`(() => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%q], "mine.cpp"));
		return document.querySelector("h1").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})()`, source))
	p.WaitText("[data-attempt] output", "mine.cpp")
	p.Click("[data-attempt] .primary")
	p.WaitText("#progress", "Testing: 1 of 2")
	p.Wait("document.readyState", "complete")
	p.Type("#comments textarea", "Typed meanwhile")
	step <- struct{}{}
	p.WaitText("#progress", "The explanation is on its way")
	p.WaitText("#verdict", "Wrong answer")
	step <- struct{}{}
	p.Wait(`document.querySelector(".steps button")?.tabIndex + " " + document.querySelector(".steps li:last-child button")?.tabIndex`, "0 -1")
	p.Click("[aria-label='Last step']")
	p.WaitText("#status", "Move 3 of 3")
	p.Click("#comments .button")
	p.WaitText("#comments article", "Typed meanwhile")
	p.Audit()

	p.Click("#edit summary")
	p.Click("#edit .primary")
	p.WaitText("form.notice", "no new attempt was made")
	p.Go("/attempts")
	p.Audit()
	p.Go("/problems/floodit")
	p.WaitText(".figures", "Wrong answer")
	p.Audit()
}

func TestAnAttemptIsFollowedWithoutScripts(t *testing.T) {
	site, step, source := serveAttempts(t)
	p := site.Open("/attempts")
	p.DisableScripts()
	pasteAttempt(p, source)
	p.WaitText("#progress", "Testing: 1 of 2")
	close(step)
	p.WaitText("#status", "Start")
	p.Click("[aria-label='Next step']")
	p.WaitText("#status", "Move 1 of 3")
}
