package web_test

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func (s *testSite) runSearches() {
	ctx, stop := context.WithCancel(s.t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		s.archive.Searches.Run(ctx, search.NewPool(s.problems, 1), search.Limits{}, slog.New(slog.DiscardHandler))
	})
	s.t.Cleanup(func() { stop(); running.Wait() })
}

// await gets a path until its body holds a text.
func (s *testSite) await(path, text string) (r testReply) {
	s.t.Helper()
	searchtest.Eventually(s.t, text, func() string {
		if r = s.get(path); strings.Contains(r.body, text) {
			return text
		}
		return r.body
	})
	return r
}

func TestSearchesHaveTheFieldsOfSolve(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=floodit", floodSample.SampleInput)
	s.upload("problem=slitherlink", slitherSample.SampleInput)
	const flood, slither = "/api/v1/submissions/1/analyses", "/api/v1/submissions/2/analyses"
	s.get(flood).has(`{"case":4,"board_id":4,"state":"none"}`)
	s.send(http.MethodPost, flood, "").is(http.StatusAccepted).has(`{"case":1,"board_id":1,"state":"pending"}`)
	s.send(http.MethodPost, slither, "").is(http.StatusAccepted)
	s.runSearches()
	s.await(flood, `"pending":0,"done":4,"proved":4`).
		has(`{"case":3,"board_id":3,"state":"done","moves":[2,3,4,5],"lower_bound":4,"optimal":true,`, `"slips":[4,5,7]`, `"next":""`)
	s.await(slither, `"done":2`).has(`"state":"done","solutions":"one","boards":[["#-#-#-#-#-#",`)
	s.get("/submissions/1").has("9 moves, proved best", "Searched 4 of 4 cases.")
	s.get("/submissions/2").has("One solution")
	s.await("/api/v1/searches", `"waiting":0,"running":0,"finished":6,"finished_last_minute":6`)
}

func TestSearchesArePaged(t *testing.T) {
	s := newTestSite(t, searchtest.NewProblem())
	input := []byte("2500\n")
	for i := range 2500 {
		input = fmt.Appendln(input, fmt.Sprint("w", i))
	}
	s.upload("problem=scripted", string(input))
	const path = "/api/v1/submissions/1/analyses"
	s.send(http.MethodPost, path+"?limit=1", "").has(`"pending":2500`).lacks(`"case":2,`)
	var page struct{ Next string }
	s.get(path + "?limit=5000").has(`"case":1000,`).decode(&page)
	s.get(path + "?cursor=" + page.Next).has(`[{"case":1001,`).decode(&page)
	s.get(path+"?cursor="+page.Next).has(`[{"case":2001,`, `"case":2500,`, `"next":""`)
	s.send(http.MethodDelete, path, "").has(`"pending":0`, `"cancelled":2500`)
	if r := s.post("/submissions/1/searches?case=1201"); r.url != "/submissions/1?case=1201" {
		t.Errorf("the form led to %s", r.url)
	}
}

func TestABoardsSearchShowsItsProgress(t *testing.T) {
	s := newTestSite(t, searchtest.NewProblem())
	s.runSearches()
	s.upload("problem=scripted", "2 wait panic")
	const path = "/api/v1/boards/1/analysis"
	s.send(http.MethodPost, path, "").is(http.StatusAccepted)
	s.await(path, `{"board_id":1,"state":"running","progress":{"moves":[1,1],"lower_bound":1,"optimal":false}}`)
	s.post("/submissions/1/searches").has("2 moves so far, at least 1", "Waiting", "Cancel")
	s.get("/searches").has("this server", "1 of 1 job running", `href="/boards/1"`, "Scripted",
		"2 moves so far, at least 1", `action="/boards/1/search/cancel"`).lacks(`href="/boards/2"`)
	s.send(http.MethodDelete, path, "").has(`{"board_id":1,"state":"cancelled"}`)
	s.await("/api/v1/boards/2/analysis", `"state":"failed","error":"the search crashed: as scripted"`)
	s.get("/submissions/1").has("Searched 0 of 2 cases; 1 cancelled; 1 failed.")
	s.get("/searches").has("the search crashed")
}

func TestASavedGameHasASearchOfItsOwn(t *testing.T) {
	s := newTestSite(t)
	s.runSearches()
	s.upload("problem=floodit", "1  2 12 22")
	board, err := s.archive.Boards.Board(t.Context(), 1)
	if err == nil {
		_, err = s.archive.Boards.SaveGame(t.Context(), account.Keeper, board, "Ann", []byte{3, 2})
	}
	if err != nil {
		t.Fatal(err)
	}
	const path = "/api/v1/boards/1/analysis"
	s.send(http.MethodPost, path+"?game=1", "").is(http.StatusAccepted)
	s.await(path+"?game=1", `"moves":[2],"lower_bound":1,"optimal":true,"review":{"slips":[1],"complete":true}`)
	s.get(path).has(`"state":"none"`)
}

func TestARunningReviewIsCancelledByItsGame(t *testing.T) {
	s := newTestSite(t)
	s.runSearches()
	input, random := []byte("1\n60\n"), rand.New(rand.NewPCG(1, 1))
	for range 60 {
		for range 60 {
			input = append(input, byte('1'+random.IntN(6)))
		}
		input = append(input, '\n')
	}
	s.upload("problem=floodit", string(input))
	board, err := s.archive.Boards.Board(t.Context(), 1)
	if err == nil {
		_, err = s.archive.Boards.SaveGame(t.Context(), account.Keeper, board, "Ann", board.Case.Judge().Trace)
	}
	if err != nil {
		t.Fatal(err)
	}
	s.send(http.MethodPost, "/api/v1/boards/1/analysis?game=1", "").is(http.StatusAccepted)
	s.await("/searches", `action="/boards/1/search/cancel?game=1"`).has("60\u00a0×\u00a060, reviewing a saved game")
	s.post("/boards/1/search/cancel?game=1")
	s.await("/searches", "No search is running.")
}

func TestARestoredFindingIsCheckedAndOnlyImproves(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=floodit", "1  2 12 22")
	board, err := s.archive.Boards.Board(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		game    puzzle.BestGame
		refused bool
		want    string
	}{
		{puzzle.BestGame{Moves: []int{3}, LowerBound: 1, Optimal: true}, true, `"none"`},
		{puzzle.BestGame{Moves: []int{2}, Review: &puzzle.Review{Slips: []int{2}}}, true, `"none"`},
		{puzzle.BestGame{Moves: []int{3, 2}}, false, `"moves":[3,2]`},
		{puzzle.BestGame{Moves: []int{2}, LowerBound: 1, Optimal: true}, false, `"moves":[2]`},
		{puzzle.BestGame{Moves: []int{4, 2}}, false, `"moves":[2]`},
	} {
		if err := s.archive.Searches.Restore(t.Context(), board, nil, puzzle.Finding{BestGame: &step.game}); (err != nil) != step.refused {
			t.Errorf("restoring %+v: %v", step.game, err)
		}
		s.get("/api/v1/boards/1/analysis").has(step.want)
	}
}

func TestSearchesThatCannotBeAskedFor(t *testing.T) {
	s := newTestSite(t, doubling{})
	s.upload("problem=doubling", "1 21")
	s.upload("problem=floodit", "1 x")
	s.upload("problem=floodit", floodSample.SampleInput)
	for _, test := range []struct {
		path   string
		status int
		text   string
	}{
		{"/api/v1/submissions/1/analyses", http.StatusBadRequest, "Doubling has nothing to search for"},
		{"/api/v1/boards/1/analysis", http.StatusBadRequest, "Doubling has nothing to search for"},
		{"/api/v1/submissions/2/analyses", http.StatusConflict, "malformed"},
		{"/api/v1/submissions/3/analyses?limit=0", http.StatusBadRequest, "limit must be from 1 to 1000"},
		{"/api/v1/submissions/9/analyses", http.StatusNotFound, "no submission 9"},
		{"/api/v1/boards/9/analysis", http.StatusNotFound, "no board 9"},
		{"/api/v1/boards/2/analysis?game=1", http.StatusNotFound, "no saved game 1"},
	} {
		s.send(http.MethodPost, test.path, "").is(test.status).has(test.text)
	}
	s.get("/api/v1/searches").has(`"waiting":0`)
	s.get("/submissions/1").lacks("Solve all", "Find the best game")
	s.get("/submissions/2/searches").is(http.StatusNotFound)
}
