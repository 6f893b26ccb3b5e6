package browsertest_test

import (
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/store/rundb"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

func TestFromTheRankingToAReplayFromTheCentre(t *testing.T) {
	site := browsertest.Serve(t, web.Options{})
	for _, run := range [][2]string{{"a-beam-of-width-fifty-with-a-very-long-name", "323"}, {"stops early", "2"}} {
		_, err := site.Archive.Runs.Keep(t.Context(), account.Keeper, score.Upload{
			Name: run[0], Problem: "floodit", Input: []byte("1\n3\n323\n212\n323\n"), Start: "centre", CPUMS: 40,
			Boards: []rundb.Entry{{Game: run[1], BestGame: "23", LowerBound: 2}},
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	p := site.Open("/submissions/1")
	p.Click("#runs summary")
	p.Audit()
	p.Click(".by-board a")
	p.WaitText("#slip", "move 1 loses ground")
	p.Click(".side li:nth-child(2) button")
	p.WaitText("#status", "colour 2 gains 4 tiles; 5 of 9")
	p.Audit()

	p.Go("/runs/2")
	p.Audit()
	p.Click("[popovertargetaction=show]")
	p.Click(".confirm .danger")
	p.Wait(`document.querySelectorAll(".ranking tbody tr").length`, "1")
}
