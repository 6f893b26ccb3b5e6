package browsertest_test

import (
	"math/rand/v2"
	"testing"

	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

func TestSearchingAllCases(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.SubmitSample("floodit"))
	p.WaitText("#search-button", "Find the best game for all")
	p.Click("#search-button")
	p.WaitText("#search-summary", "Searched 4 of 4 cases.")
	p.WaitText("#search-1", "9 moves, proved best")
	p.Wait("document.activeElement.id", "search-summary")
	p.Audit()

	p.DisableScripts()
	p.Go(site.SubmitSample("slitherlink"))
	p.WaitText("#search-button", "Solve all")
	p.Click("#search-button")
	p.WaitText("#search-summary", "Search")
}

// hardBoard returns a Flood-It input so large that no test has time for its proof.
func hardBoard() string {
	input, random := []byte("1\n60\n"), rand.New(rand.NewPCG(1, 1))
	for range 60 {
		for range 60 {
			input = append(input, byte('1'+random.IntN(6)))
		}
		input = append(input, '\n')
	}
	return string(input)
}

func TestFollowingAndCancellingALongSearch(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	p := site.Open(site.Submit("floodit", hardBoard()))
	p.Click("#search-button")
	p.WaitText(".cases", "moves so far, at least")
	p.Click("#search-button")
	p.WaitText("#search-summary", "cancelled")
	p.WaitText("#search-1", "Cancelled")

	p.Click("#search-button")
	p.WaitText(".cases", "moves so far, at least")
	p.Go("/searches")
	p.WaitText("#running", "moves so far, at least")
	p.Audit()
	p.Click("#cancel-1-0")
	p.WaitText("#running", "No search is running.")
	p.Wait("document.activeElement.id", "running-title")
	p.WaitText("#workers", "0 of 1 job running")
	p.Audit()
}
