package browsertest_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

func TestAPackageFromTheFormToItsPage(t *testing.T) {
	p := browsertest.Serve(t, web.Options{}).Open("/packages")
	p.Do(chromedp.SetUploadFiles("[name=package]", []string{icpctest.Sum().With(icpctest.Files{"TODO": ""}).ZipFile(t, "sum.zip")}))
	p.Click(".add-packages .primary")
	p.WaitText(".added .row-title", "Sum of Two")
	p.Audit()

	p.Click(".added .row-title")
	p.WaitText("h1", "Sum of Two")
	p.Audit()
	p.Click("[name=hidden]")
	p.WaitText("[name=hidden]", "Show to everyone")
	for _, path := range []string{"/problems", "/problems/sum/package"} {
		p.Go(path)
		p.Audit()
	}
}

func TestADroppedPackageIsAskedAboutFirst(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open("/")
	p.ExpectError("status of 409")
	dropFiles(p, "body", "problem.yaml", "name: Boards", "1.in", site.Archive.Puzzles[0].Describe().SampleInput)
	p.WaitText("[data-chosen]", "2 files")
	p.Click(".upload .primary")
	p.WaitText("[data-question] a", "add it as a problem")
	p.Click("[name=publish_package]")
	p.Click(".upload .primary")
	p.WaitText("h1", "Stored 1 file, skipped 1")
}
