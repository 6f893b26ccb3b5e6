package browsertest_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

const expectedOutput = `JSON.stringify(document.querySelector("aside pre")?.textContent)`

// dropFiles drops files, given as names and contents in turn, on an element.
func dropFiles(p *browsertest.Page, selector string, files ...string) {
	var script strings.Builder
	script.WriteString("const data = new DataTransfer();")
	for i := 0; i < len(files); i += 2 {
		fmt.Fprintf(&script, "data.items.add(new File([%s], %q));", strconv.Quote(files[i+1]), files[i])
	}
	browsertest.Eval[bool](p, "{"+script.String()+`document.querySelector("`+selector+`").dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true, cancelable: true}))}`)
}

func TestBothSamplesFromUploadToExport(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	flood, slither := site.Archive.Puzzles[0].Describe(), site.Archive.Puzzles[1].Describe()
	p := site.Open("/")
	p.Audit()

	p.Type("#text", strings.Join(strings.Fields(flood.SampleInput), " "))
	p.Click(".upload .primary")
	p.Wait(expectedOutput, strconv.Quote(flood.SampleOutput))
	p.Audit()
	p.Click(".case-link")
	p.Wait("location.pathname", "/submissions/1/cases/1")

	p.Go("/")
	dropFiles(p, "body", "sample.in", slither.SampleInput)
	p.WaitText("[data-chosen]", "sample.in")
	p.Press(kb.Enter)
	p.Wait(expectedOutput, strconv.Quote(slither.SampleOutput))

	p.Go("/submissions")
	p.Click(".menu summary")
	p.Audit()
	csv := browsertest.Eval[string](p, fmt.Sprintf("fetch(%q).then(r => r.text())", p.Attribute(".menu a", "href")))
	if !strings.Contains(csv, "3 4 3 2 1 2 3 5 1 4 6 3") || strings.Count(csv, "\n") != 1+4+2 {
		t.Errorf("the export:\n%s", csv)
	}
}

func TestDroppedFilesAreSummedUpOrKept(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open("/")
	p.ExpectError("status of 400")
	dropFiles(p, "body", "notes.md", "hello")
	p.WaitText("[data-chosen]", "notes.md")
	p.Click(".upload .primary")
	p.WaitText("[role=alert]", "does not look like an input")
	p.WaitText("[data-chosen]", "notes.md")

	dropFiles(p, "body", "a.in", "1\n1\n1\n", "b.in", "1\n3\n123\n321\n12\n")
	p.WaitText("[data-chosen]", "3 files")
	p.Click(".upload .primary")
	p.WaitText("h1", "Stored 2 files, skipped 1")
	p.Audit()
	p.Click(".rows .row-title")
	p.WaitText("h1", "a.in")
	browsertest.Eval[bool](p, "(history.back(), true)")
	p.WaitText(".notice.warn", "notes.md")

	// The malformed one is mended where it stands.
	p.Click(".rows li:last-child .row-title")
	p.WaitText(".notice.bad", "Line 5")
	p.Audit()
	p.Type("#text", strings.Repeat(kb.ArrowDown, 5)+kb.Backspace+"1")
	p.Click(".upload .primary")
	p.WaitText(".submission-head", "Solved")
}

func TestAFileDroppedOnTheOutputBoxIsTheOutput(t *testing.T) {
	p := browsertest.Serve(t, web.Options{}).Open("/")
	dropFiles(p, "body", "a.in", "1\n1\n1\n")
	p.WaitText("[data-chosen]", "a.in")
	dropFiles(p, "[name=answer_text]", "mine.txt", "1\n1 0 0 0 0 0\n")
	p.Press(kb.Enter)
	p.WaitText(".submission-head", "Wrong answer")
	p.Wait("document.readyState", "complete")

	dropFiles(p, "body", "fixed.txt", "0\n0 0 0 0 0 0\n")
	p.Press(kb.Enter)
	p.WaitText(".submission-head", "Accepted")
}

func TestFilteringAndHiding(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	for _, problem := range []string{"floodit", "slitherlink", "floodit"} {
		site.SubmitSample(problem)
	}
	const rows = `document.querySelectorAll(".rows li").length`
	p := site.Open("/submissions")
	p.Press("/nothing" + kb.Enter)
	p.WaitText(".empty", "No submission matches")
	p.Audit()

	p.Click(".empty a")
	p.Wait(rows, "3")
	browsertest.Eval[string](p, `document.querySelector("[name=verdict]").value = "solved"`)
	p.Click(".filters .primary")
	p.Wait(`location.search === "?verdict=solved" && document.readyState`, "complete")
	p.Wait(rows, "2")

	p.Click("[data-choose-all]")
	p.WaitText("[data-count]", "2 chosen")
	p.Click("[value=hide]")
	p.WaitText("[role=status]", "Hid 2 submissions")
	p.Audit()
	p.Click("[value=show]")
	p.Wait(rows, "2")
}

func TestTimesAndDatesAreInTheReadersZone(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	site.SubmitSample("floodit")
	stored, err := site.Archive.Submissions.Submission(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	// At any hour, one of these two is on another date than UTC.
	for _, name := range []string{"Pacific/Kiritimati", "Pacific/Pago_Pago"} {
		zone, _ := typed.Zone(name, nil)
		local := stored.CreatedAt.In(zone)
		p := site.Open("/healthz")
		p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			_, err := chromedp.Call(ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: name})
			return err
		}))
		day := local.Format("2006-01-02")
		p.Go("/submissions?since=" + day + "&until=" + day)
		p.WaitText(".rows time", local.Format("2006, 15:04"))
	}
}

func TestTheOtherPagesAreAccessibleAndLight(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	site.SubmitSample("floodit")
	p := site.Open(site.Submit("slitherlink", "1\n1 1\n#-#\n|?.\n#-#\n"))
	p.Type("[name=answer_text]", "VALID")
	p.Click(".check button")
	p.WaitText(".notice.bad", "Wrong answer in case 1")
	p.Click("details.card summary")
	p.Audit()

	p.ExpectError("status of 404")
	for _, path := range []string{"/problems/floodit", "/problems/slitherlink", "/nowhere"} {
		p.Go(path)
		p.Audit()
	}
	for _, path := range []string{"/", "/problems/floodit", "/submissions/1"} {
		const transferred = `performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)`
		if bytes := browsertest.Eval[int](site.Open(path), transferred); bytes == 0 || bytes >= 100_000 {
			t.Errorf("a first visit to %s transfers %d bytes", path, bytes)
		}
	}
}

func TestUploadingNeedsNoScripts(t *testing.T) {
	p := browsertest.Serve(t, web.Options{}).Open("/")
	p.DisableScripts()
	p.Go("/")
	p.Type("#text", "1 2 12 21")
	p.Click(".upload .primary")
	p.WaitText("aside pre", "2 1 1 0 0 0 0")
}
