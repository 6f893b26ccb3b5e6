package browsertest_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

func TestAnExchangeIsSteppedThrough(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	attempttest.Start(t, site.Archive.Attempts, attempttest.Work)
	var lines []tester.Line
	for i, text := range []string{"1 100", "50", "lower", "fifty", "-1"} {
		lines = append(lines, tester.Line{Speaker: []tester.Speaker{tester.FromValidator, tester.FromProgram}[i%2], Text: text, Bad: i == 3})
	}
	report := attempttest.Report(tester.WrongAnswer)
	report.Smallest.Exchange = tester.NewExchange(lines, false)
	attempttest.Send(t, site.Archive.Attempts, account.Keeper, "floodit", report)

	const status = ".exchange [role=status]"
	p := site.Open("/attempts/1")
	p.WaitText(status, "“fifty”. This is the first bad line")
	browsertest.Eval[bool](p, `import(document.querySelector("script[src$='attempt.js']").src.replace("attempt.js", "exchange.js")).then(() => true)`)
	p.Press(kb.ArrowLeft)
	p.WaitText(status, "Line 3. The judge sends “lower”")
	p.Click("[data-go=previous]")
	p.Wait("location.search", "?step=2")
	p.Audit()

	p.DisableScripts()
	p.Go("/attempts/1?step=2")
	p.Click("[data-go=next]")
	p.WaitText(".conversation [aria-current]", "lower")
}
