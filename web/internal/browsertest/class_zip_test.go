package browsertest_test

import (
	"testing"

	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

func TestTheSenderChoosesTheSubmittersFolders(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	sample := site.Archive.Puzzles[0].Describe().SampleInput
	p := site.Open("/")
	p.ExpectError("status of 400")
	dropFiles(p, "body", "red/ana/1.in", sample, "blue/bo/1.in", sample)
	p.WaitText("[data-chosen]", "2 files")
	p.Click(".upload details:last-of-type summary")
	p.Click("[name=submitter_from_folder]")
	p.Click(".upload .primary")
	p.WaitText("[data-question] b", "Which folders name the submitters?")
	p.Audit()
	p.Click(`[name=submitter_level][value='2']`)
	p.Click(".upload .primary")
	p.WaitText("main header p + p", "2 submitters: ana, bo")
}
