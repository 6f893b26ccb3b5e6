package web_test

import (
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/api/client"
	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/store/rundb"
	"github.com/contestarchive/contest-archive/web"
)

// sampleRun plays the sample's first board with a game, and the others as well as can be.
func sampleRun(name, game string) score.Upload {
	return score.Upload{Name: name, Problem: "floodit", Input: []byte(floodSample.SampleInput), Boards: []rundb.Entry{
		{Game: game, BestGame: "343423165", LowerBound: 9},
		{Game: "21212121", BestGame: "21212121", LowerBound: 8},
		{Game: "2345", BestGame: "2345", LowerBound: 4},
		{Game: "2132", BestGame: "2132", LowerBound: 4},
	}}
}

func (s *testSite) keepRun(u score.Upload) testReply {
	body, err := json.Marshal(u)
	if err != nil {
		s.t.Fatal(err)
	}
	return s.send("POST", "/api/v1/runs", string(body), "Content-Type", "application/json")
}

func TestRunsAreRankedReplayedAndErased(t *testing.T) {
	s := newTestSite(t)
	s.upload("?problem=floodit", floodSample.SampleInput)
	s.get("/submissions/1").is(200).lacks("Runs from")
	s.keepRun(sampleRun("<b>short</b>", "343")).is(201).has(`"submission_id":1`, `"unfinished":1`)
	s.keepRun(sampleRun("greedy", "343212351463")).is(201).has(`"moves":28`, `"gap":3`, `"gaps":[3,0,0,1]`)
	s.keepRun(sampleRun("perfect", "343423165")).is(201)
	s.keepRun(sampleRun("perfect", "343423165")).is(201).has(`"id":3`)

	page := s.get("/submissions/1").is(200).has("Runs from the corner", "1 unfinished").body
	if best, greedy, short := strings.Index(page, `"/runs/3"`), strings.Index(page, `"/runs/2"`), strings.Index(page, `"/runs/1"`); best < 0 || best > greedy || greedy > short {
		t.Error("the runs are not ranked by unfinished games and then by moves")
	}
	if !strings.Contains(page, `"/runs/2/boards/1"`) || !strings.Contains(page, "optimal: 3 games; +3 to 5: 1 game") || strings.Contains(page, "<b>short") {
		t.Error("the page lacks a replay's link or the plot, or takes a name for markup")
	}
	s.get("/runs/2").is(200).has("Board 1", "3 of 4")
	replay := s.get("/runs/2/boards/1").is(200).has("12 moves, where the best takes 9", "It loses ground at")
	if slips := strings.Count(replay.body, `<li class="slip">`); slips != 3 || !strings.Contains(replay.body, `data-moves="343423165"`) {
		t.Errorf("the replay marks %d slips, want 3 beside the best game", slips)
	}
	s.get("/runs/1/boards/1").is(200).has("Unfinished")
	s.get("/runs/1/boards/5").is(404)

	s.post("/runs/1/erase")
	s.get("/runs/1").is(404)
	s.get("/runs/2").is(200)
	s.post("/submissions/1/erase")
	s.get("/runs/2").is(404)
	if runs, err := s.archive.Runs.Verify(t.Context(), func(fault string) { t.Error(fault) }); runs != 0 || err != nil {
		t.Errorf("%d runs outlive their submission (%v)", runs, err)
	}
}

func TestTheClientKeepsARunFromTheCentre(t *testing.T) {
	s := newTestSite(t)
	server := httptest.NewServer(web.New(s.archive, web.Options{}))
	defer server.Close()
	c, err := client.New(server.URL, "")
	if err != nil {
		t.Fatal(err)
	}
	run, err := c.KeepRun(t.Context(), score.Upload{
		Name: "mine", Problem: "floodit", Input: []byte("1\n5x1\n32123\n"), Start: "center",
		Boards: []rundb.Entry{{Game: "323", BestGame: "23", LowerBound: 2}},
	})
	if url := c.URL(run.Path()); err != nil || run.Gap != 1 || url != server.URL+"/submissions/1#runs" {
		t.Fatalf("got %+v at %s, %v", run, url, err)
	}
	if page := s.get("/runs/1/boards/1").has("from the centre").body; !strings.Contains(page, `data-start="2"`) || !strings.Contains(page, `data-slips="1"`) {
		t.Error("the replay does not start at the centre, with a slip on move 1")
	}
}

func TestNextFollowsTheListOfBoards(t *testing.T) {
	s := newTestSite(t)
	run := sampleRun("slow", "343423165")
	run.Boards[2].Game = "23456"
	s.keepRun(run).is(201)
	s.get("/runs/1/boards/3").has(`rel="next" href="/runs/1/boards/1"`).lacks(`rel="prev"`)
	s.get("/runs/1/boards/2").has(`rel="prev" href="/runs/1/boards/1"`, `rel="next" href="/runs/1/boards/4"`)
}

func TestWhatGoesOrIsLeftOutIsCounted(t *testing.T) {
	s := newTestSite(t)
	s.upload("", floodSample.SampleInput)
	s.get("/submissions/1").has("No scored run, saved game or search goes with it")
	s.get("/submissions").lacks("Leaves out")

	s.keepRun(sampleRun("a", "343")).is(201)
	s.keepRun(sampleRun("b", "343")).is(201)
	s.send("POST", "/boards/3/games", "submitter=ana&moves=2345", "Content-Type", "application/x-www-form-urlencoded").is(201)
	s.get("/submissions/1").has("It also erases 2 scored runs and 1 saved game.")
	s.upload("", floodSample.SampleInput) // which keeps the boards, and so their games
	s.get("/submissions/1").has("It also erases 2 scored runs.")

	s.get("/submissions").has("Leaves out 2 scored runs.")
	if got := s.get("/api/v1/export?format=bundle").header.Get(api.OmissionsHeader); got != "2 scored runs" {
		t.Errorf("the bundle is said to leave out %q", got)
	}
}
